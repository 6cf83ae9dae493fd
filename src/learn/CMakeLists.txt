add_library(moodflock_learn STATIC
    cells.c signature.c dataset.c dataset_write.c labels.c read_arff.c read_delimited.c read_libsvm.c rows.c
    classifier_model.c fit_def.c model.c network.c network_file.c svm.c svm_file.c
    accuracy.c choose_settings.c folds.c warnings.c sample.c trials.c tune.c duplicates.c)
add_library(moodflock::learn ALIAS moodflock_learn)
moodflock_internal(moodflock_learn)
target_link_libraries(moodflock_learn PUBLIC moodflock_core
    PRIVATE moodflock_support found::svm found::fann found::csv)
