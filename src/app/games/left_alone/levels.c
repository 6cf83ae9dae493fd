/* The three levels of Left Alone: their floor plans, their objectives and who guards them.
 *
 * The first is the house of Cut Nyak Dhien in Lampisang, Aceh, which is now a museum. Its rooms and
 * what they hold are as Hassan, Faisal and Arif list them, but the plan is our own. The other two
 * places are invented. */
#include "app/games/left_alone/rules.h"

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define LIST(array) array, COUNT_OF(array)

/* clang-format off */
const alone_guard_kind alone_guard_kinds[ALONE_KINDS] = {
    [ALONE_GUARD]    = {"guards", .speed = 65, .sprint = 1.5F, .view_radius = 190,
                        .view_angle = 100, .hearing = 150, .patience = 10, .leaves = true},
    [ALONE_WATCHMAN] = {"watchmen", .speed = 45, .sprint = 1.7F, .view_radius = 320,
                        .view_angle = 50, .hearing = 60, .patience = 6},
    [ALONE_HOUND]    = {"hounds", .speed = 80, .sprint = 1.35F, .view_radius = 90,
                        .view_angle = 160, .hearing = 220, .patience = 5},
};

static const house_room museum_rooms[] = {
    {"Manju", "Her maids slept here, with two beds and one cupboard between them.",
     {0, 0, 270, 160}},
    {"Anjong", "Meals were taken here, beside a case of swords, spears and rencong.",
     {270, 0, 840, 160}},
    {"Mon", "The well stands four meters high, so that no soldier could poison it.",
     {840, 0, 1080, 160}},
    {"Seuramoe Likot, left", "A back veranda for women guests, hung with colonial-era photographs.",
     {0, 160, 540, 310}},
    {"Seuramoe Likot, right", "At this table she and her commanders laid their plans.",
     {540, 160, 1080, 310}},
    {"Kama Inong", "The women of the household shared this room; its bed has no net.",
     {0, 310, 330, 470}},
    {"Left passage", "It joins the two verandas to the women's room.",
     {330, 310, 540, 470}},
    {"Right passage", "It joins the two verandas to her own room.",
     {540, 310, 750, 470}},
    {"Cut Nyak Dhien's room", "Five nets hang over her bed; each color meant something to Aceh's nobles.",
     {750, 310, 1080, 470}},
    {"Seuramoe Keu, left", "A front veranda, where photographs tell of the fight against the Dutch.",
     {0, 470, 540, 620}},
    {"Seuramoe Keu, right", "Men who came to call were given a chair here.",
     {540, 470, 1080, 620}},
    {"Seulasa", "This gallery leads from the main stairs to the front verandas.",
     {0, 620, 840, 720}},
    {"Reunyeun", "The main stairs: the way in, and the way out.",
     {840, 620, 1080, 720}},
};

static const float museum_doors[][2] = {
    {270, 90}, {840, 90}, {390, 160}, {720, 160}, {540, 235}, {435, 310}, {645, 310}, {330, 390},
    {750, 390}, {435, 470}, {645, 470}, {540, 545}, {200, 620}, {720, 620}, {840, 670}, {110, 310},
    {990, 160},
};

static const float museum_furniture[][4] = {
    {25, 22, 105, 56}, {25, 104, 105, 138}, {480, 62, 630, 100}, {940, 50, 985, 95},
    {800, 215, 920, 255}, {200, 220, 300, 245}, {25, 400, 125, 445}, {190, 335, 260, 355},
    {935, 350, 1050, 420}, {300, 535, 380, 558}, {820, 525, 850, 555}, {890, 525, 920, 555},
    {960, 525, 990, 555},
};

static const house_room cellar_rooms[] = {
    {"Woodpile", "Firewood is stacked here, out of the rain.", {0, 0, 240, 360}},
    {"Rice store", "The harvest is kept in bins that the mice cannot climb.", {0, 360, 240, 720}},
    {"Among the posts", "They carry the house, and they hide you from a lantern.",
     {240, 0, 840, 720}},
    {"Weaving room", "A cloth is half finished on the loom.", {840, 0, 1080, 240}},
    {"Workshop", "The museum's repairs are made at this bench.", {840, 240, 1080, 480}},
    {"Foot of the stairs", "The gate at the bottom is locked for the night.", {840, 480, 1080, 720}},
};

static const float cellar_doors[][2] = {
    {240, 70}, {240, 300}, {240, 640}, {70, 360}, {840, 70}, {840, 420}, {840, 650}, {1010, 240},
    {1010, 480},
};

static const float cellar_furniture[][4] = {
    {90, 130, 160, 230}, {40, 470, 90, 520}, {140, 470, 190, 520}, {910, 110, 1000, 150},
    {900, 310, 980, 345},
};

static const float cellar_posts[][4] = {
    {330, 120, 366, 156}, {458, 120, 494, 156}, {586, 120, 622, 156}, {714, 120, 750, 156},
    {330, 268, 366, 304}, {458, 268, 494, 304}, {586, 268, 622, 304}, {714, 268, 750, 304},
    {330, 416, 366, 452}, {458, 416, 494, 452}, {586, 416, 622, 452}, {714, 416, 750, 452},
    {330, 564, 366, 600}, {458, 564, 494, 600}, {586, 564, 622, 600}, {714, 564, 750, 600},
};

static const house_room archive_rooms[] = {
    {"Map room", "Charts of the coast cover the table.", {0, 0, 300, 200}},
    {"Reading room", "The desks are too low to hide behind.", {300, 0, 780, 200}},
    {"Letter room", "Dispatches from the war are filed here by year.", {780, 0, 1080, 200}},
    {"Long corridor", "A guard can see a long way here, so do not linger.", {0, 200, 1080, 290}},
    {"West stacks", "The shelves hide you, but a hound still hears you run.", {0, 290, 380, 520}},
    {"Strongroom", "What is too precious to show is locked up here.", {380, 290, 700, 520}},
    {"East stacks", "Boxes of glass negatives fill the shelves.", {700, 290, 1080, 520}},
    {"Porter's lodge", "The yard door is the only one that opens from inside.", {0, 520, 260, 720}},
    {"Entrance hall", "The front door has fallen shut behind you.", {260, 520, 820, 720}},
    {"Kennel", "The baskets are empty, because the hounds are out.", {820, 520, 1080, 720}},
};

static const float archive_doors[][2] = {
    {300, 60}, {780, 60}, {70, 200}, {540, 200}, {1010, 200}, {190, 290}, {630, 290}, {890, 290},
    {380, 450}, {700, 360}, {60, 520}, {320, 520}, {760, 520}, {1010, 520}, {260, 650}, {820, 650},
};

static const float archive_furniture[][4] = {
    {120, 80, 220, 130}, {380, 90, 480, 120}, {600, 90, 700, 120}, {880, 80, 960, 115},
    {500, 385, 570, 425}, {480, 590, 600, 615}, {900, 660, 940, 695}, {980, 660, 1020, 695},
};

static const float archive_shelves[][4] = {
    {100, 345, 122, 465}, {255, 345, 277, 465}, {805, 345, 827, 465}, {955, 345, 977, 465},
};

const alone_level alone_levels[GAME_LEVELS] = {
    {.title = {"The Museum", "One guard is on duty, and each ring brings another."},
     .plan = {LIST(museum_rooms), LIST(museum_doors), LIST(museum_furniture), NULL, 0},
     .start = {980, 670},
     .objectives = {{"Look at the photographs in Seuramoe Keu", {60, 510}},
                    {"Count the nets over her bed", {895, 385}},
                    {"Read the plans on the table in Seuramoe Likot", {860, 280}},
                    {"Find the rencong in Anjong", {555, 28}},
                    {"Look down the well", {1025, 72}},
                    {"Leave by the main stairs", {1030, 670}}},
     .patrol_count = 1,
     .patrols = {{ALONE_GUARD, .at_first = 1, .at_most = 4, .point_count = 8,
                  .route = {435, 235, 435, 545, 200, 670, 960, 670,
                            645, 545, 645, 235, 720, 120, 390, 120}}}},

    {.title = {"Under the House", "Two watchmen see far but hear little. Keep behind the posts."},
     .plan = {LIST(cellar_rooms), LIST(cellar_doors), LIST(cellar_furniture), LIST(cellar_posts)},
     .start = {1000, 660},
     .objectives = {{"Take the crowbar from the workshop", {1030, 330}},
                    {"Open the bins in the rice store", {115, 570}},
                    {"Search the loom", {955, 55}},
                    {"Read the carving on the middle posts", {540, 360}},
                    {"Find the archive's key in the woodpile", {45, 180}},
                    {"Force the gate", {1030, 670}}},
     .patrol_count = 2,
     .patrols = {{ALONE_GUARD, .at_first = 1, .at_most = 4, .point_count = 7,
                  .route = {120, 70, 120, 640, 540, 660, 960, 650, 920, 420, 920, 190, 540, 60}},
                 {ALONE_WATCHMAN, .at_first = 2, .at_most = 2, .point_count = 4,
                  .route = {412, 212, 668, 212, 668, 508, 412, 508}}}},

    {.title = {"The Archive", "Two hounds see little, but they hear you from afar. Creep."},
     .plan = {LIST(archive_rooms), LIST(archive_doors), LIST(archive_furniture),
              LIST(archive_shelves)},
     .start = {540, 680},
     .objectives = {{"Find her photograph in the east stacks", {1035, 400}},
                    {"Trace her route in the map room", {60, 60}},
                    {"Read the dispatch about her capture", {1030, 50}},
                    {"Look up the safe's number in the west stacks", {45, 400}},
                    {"Open the safe in the strongroom", {535, 470}},
                    {"Leave by the yard door", {50, 670}}},
     .patrol_count = 2,
     .patrols = {{ALONE_GUARD, .at_first = 2, .at_most = 4, .point_count = 6,
                  .route = {70, 245, 70, 50, 540, 50, 1010, 150, 1010, 245, 540, 245}},
                 {ALONE_HOUND, .at_first = 2, .at_most = 2, .point_count = 6,
                  .route = {190, 245, 890, 245, 890, 480, 700, 660, 400, 660, 190, 480}}}},
};
/* clang-format on */
