/* What the window draws, and where. The linker sends each line of text and each new texture here.
 */
#include "app/workbench/commands.h"
#include "harness/app_fixture.h"
#include "harness/colors.h"

#define MAX_TEXTS 1024

static struct drawn_text {
    box area;
    char text[FONT_MAX_LINE];
    bool is_cut;
} texts[MAX_TEXTS];
static int text_count, texture_count;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
float __real_font_draw(font *f, point at, font_align align, SDL_Color color, const char *text);
float __wrap_font_draw(font *f, point at, font_align align, SDL_Color color, const char *text);
SDL_Texture *__real_SDL_CreateTextureFromSurface(SDL_Renderer *renderer, SDL_Surface *surface);
SDL_Texture *__wrap_SDL_CreateTextureFromSurface(SDL_Renderer *renderer, SDL_Surface *surface);

float __wrap_font_draw(font *f, point at, font_align align, SDL_Color color, const char *text)
{
    float width = __real_font_draw(f, at, align, color, text);
    box area = {at.x - width * (float)align / 2, at.y - FONT_TEXT / 2, width, FONT_TEXT};
    if (text_count < MAX_TEXTS && width > 0) {
        struct drawn_text *t = &texts[text_count++];
        t->area = box_intersection(area, fixture.ui.clip);
        t->is_cut = strstr(text, "\xe2\x80\xa6") || t->area.width < width - 0.5F;
        SDL_strlcpy(t->text, text, sizeof t->text);
    }
    return width;
}

SDL_Texture *__wrap_SDL_CreateTextureFromSurface(SDL_Renderer *renderer, SDL_Surface *surface)
{
    texture_count++;
    return __real_SDL_CreateTextureFromSurface(renderer, surface);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void draw(void)
{
    text_count = texture_count = 0;
    assert_ok(workbench_draw(&fixture, &fault));
}

static bool shows_text(const char *text)
{
    draw();
    for (int i = 0; i < text_count; i++)
        if (strcmp(texts[i].text, text) == 0)
            return true;
    return false;
}

static bool overlap(box a, box b)
{
    box both = box_intersection(a, b);
    return both.width > 0.5F && both.height > 0.5F;
}

static void assert_nothing_is_cut_or_covered(void)
{
    draw();
    box world = view_visible_box(&fixture.view);
    point size = fixture.ui.canvas->size;
    assert_true(world.width * world.height >= size.x * size.y / 2);
    for (int t = 0; t < fixture.ui.count; t++)
        assert_false(overlap(fixture.ui.targets[t].area, world));
    for (int i = 0; i < text_count; i++) {
        if (texts[i].is_cut)
            fail_msg("\"%s\" is cut", texts[i].text);
        for (int j = 0; j < i; j++)
            if (overlap(texts[i].area, texts[j].area))
                fail_msg("\"%s\" overlaps \"%s\"", texts[i].text, texts[j].text);
    }
}

/* Brings a panel forward, and checks each of its pages. */
static void check_panel(show what)
{
    ui_scroll *scroll = what == SHOW_SLIDERS   ? &fixture.properties.scroll
                        : what == SHOW_OUTLINE ? &fixture.outline.scroll
                        : what == SHOW_SCENES  ? &fixture.scenes.scroll
                                               : &fixture.docks.scrolls[what];
    assert_ok(workbench_show(&fixture, what, true, &fault));
    assert_nothing_is_cut_or_covered();
    assert_false(fixture.docks.is_collapsed[what]);
    while (SEED_DIVISOR == 1 && scroll->offset < scroll->content - scroll->room) {
        ui_scroll_to(scroll, scroll->offset + scroll->room);
        assert_nothing_is_cut_or_covered();
    }
}

TEST(with_every_panel_open_nothing_is_cut_and_the_world_keeps_half_of_the_window)
{
    static const char *const sizes[] = {"800x600", "2560x1440"};
    for (size_t s = 0; s < MF_COUNT_OF(sizes); s++) {
        open_app_at_size("market", sizes[s]);
        for (show what = 0; what <= SHOW_EDITOR; what++)
            assert_ok(workbench_show(&fixture, what, true, &fault));
        advance(700);
        assert_ok(workbench_show(&fixture, SHOW_SLIDERS, true, &fault));
        widget("route budget");
        assert_true(shows_text("200000"));
        assert_ok(command_run_named(&fixture, "pin", &fault));
        for (show what = 0; what <= SHOW_DECISIONS; what++)
            check_panel(what);
        selection_set(&fixture.editor.selection, &(json_pointer){"/groups/0"});
        check_panel(SHOW_SLIDERS);
        assert_near(fixture.frontend->window.scale, s == 0 ? 1 : 1.5, 0);
    }
}

TEST(the_menus_fit_the_smallest_window_and_have_every_command_with_its_key)
{
    open_app_at_size("paper", "640x480");
    const command *row = NULL;
    for (size_t i = 0; (row = command_at(i)); i++) {
        if (!row->name && fixture.ui.menu.count > 0)
            press(SDLK_ESCAPE);
        if (!row->name)
            click(row->label);
        assert_true(shows_text(row->label));
        assert_true(!row->keys[0] || shows_text(command_key_label(row).text));
        assert_near(widget(row->label).height, row->name ? UI_ROW : 22, 0);
    }
}

TEST(every_bundled_scene_has_a_topic_and_a_thumbnail)
{
    open_app("paper", "0");
    press(SDLK_o);
    assert_true(fixture.scenes.count > 20);
    for (const scene_entry *e = fixture.scenes.entries;
         e < fixture.scenes.entries + fixture.scenes.count; e++) {
        assert_string_not_equal(e->topic, "Others");
        assert_non_null(e->thumbnail.surface);
    }
    click("maze");
    assert_contains(mf_scene_path(fixture.document.own), "maze");
}

static const uint8_t *pixel_at(float x, float y)
{
    draw();
    window *w = &fixture.frontend->window;
    assert_ok(window_read(w, &fault));
    point at = camera_to_window(fixture.view.camera, (point){x, y});
    return w->frame.pixels + ((size_t)at.y * w->frame.width + (size_t)at.x) * PICTURE_CHANNELS;
}

TEST(a_background_is_drawn_and_comes_back_after_the_renderer_is_reset)
{
    uint8_t pixels[] = {255, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0, 255};
    mf_text png = {0};
    assert_ok(picture_encode(&(picture){pixels, 4, 1}, &png, &fault));
    assert_ok(outputs_write_all(&(output){"plan.png", png.bytes, png.size}, 1, &fault));
    mf_text_free(&png);
    open_app_on_text("{\"groups\": [{\"predictor\": \"exact\"}]}");
    choose("Add", "background picture...");
    click("plan.png");
    assert_contains(fixture.document.text,
                    "\"background\": {\"file\": \"plan.png\", \"area\": [0, 0, 800, 200]}");
    assert_between(pixel_at(110, 110)[0], 120, 150);
    assert_between(pixel_at(710, 110)[2], 130, 170);

    assert_int_equal(texture_count, 0);
    (void)SDL_PushEvent(&(SDL_Event){.type = SDL_RENDER_DEVICE_RESET});
    assert_between(pixel_at(110, 110)[0], 120, 150);
    assert_true(texture_count > text_count / 2);

    assert_runs("head -c 50 plan.png >cut.png");
    drop("cut.png");
    assert_says("cut.png: cannot read it as a PNG");
}

TEST(a_charge_is_called_so_and_an_excited_bird_keeps_its_groups_color)
{
    open_app_on_text("{\"emotion\": {\"scores\": \"dynamic\", \"predictor\": \"exact\"}, "
                     "\"groups\": [{\"radius\": 20, \"speed\": 1,"
                     " \"effects\": {\"anger\": {\"reaction\": \"charge\"}}, \"agents\": "
                     "[{\"position\": [400, 300], \"heading\": 0}]}, {}],"
                     " \"script\": [{\"tick\": 0, \"stimulus\": {\"position\": [450, 300], "
                     "\"amounts\": [100, 0, 0, 0], \"falloff\": 0}}]}");
    advance(5);
    const uint8_t *middle = pixel_at(400, 300);
    assert_int_equal(emotion_of_color(middle[0], middle[1], middle[2]), MF_NATURE);
    const uint8_t *nose = pixel_at(425, 300);
    assert_int_equal(emotion_of_color(nose[0], nose[1], nose[2]), MF_ANGER);
    press(SDLK_i);
    assert_true(shows_text("charge"));
    assert_false(shows_text("flight"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            with_every_panel_open_nothing_is_cut_and_the_world_keeps_half_of_the_window),
        cmocka_unit_test(the_menus_fit_the_smallest_window_and_have_every_command_with_its_key),
        cmocka_unit_test(every_bundled_scene_has_a_topic_and_a_thumbnail),
        cmocka_unit_test(a_background_is_drawn_and_comes_back_after_the_renderer_is_reset),
        cmocka_unit_test(a_charge_is_called_so_and_an_excited_bird_keeps_its_groups_color),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, close_app);
}
