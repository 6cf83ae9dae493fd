/* Keys and the mouse. */
#include "app/app.h"
#include "base/error.h"

#include <math.h>

#define RIM_POINTS 8.0F /* how near the rim a press resizes */
#define MIN_RADIUS_POINTS 16.0F
#define WHEEL_GROWTH 1.1F
#define ZONE_RATE 100.0F /* of a score, each second */

const key_help input_help[] = {
    {"Drag", "Move the zone; by its rim, resize it"},
    {"Click", "Open the zone there; with dynamic scores, a stimulus"},
    {"Shift click", "Raise one bird's score to 100"},
    {"Ctrl click", "With dynamic scores, a zone that adds to them"},
    {"Wheel", "Resize the zone"},
    {"Right click, Z", "Close or open the zone"},
    {"1  2  3  4", "Anger, distress, fear or joy, for the zone or the clicks"},
    {"0", "A zone of each bird's own emotion"},
    {"S  N  E", "Predict by SVM, network, exact rule"},
    {"V", "Field of view: wide, limited, narrow"},
    {"F  T  W", "Show fields of view, feelers, ways"},
    {"L", "Label roles and states"},
    {"Arrows", "Drive the group named player"},
    {"+  -", "More or fewer birds"},
    {"Space", "Pause"},
    {"Period", "Step one tick"},
    {"R", "Restart"},
    {"H", "Show or hide this help"},
    {"Q, Esc", "Quit"},
    {0},
};

static point from_center(const app *a, const mf_zone_def *zone)
{
    return play_offset(&a->play, (point){zone->position[0], zone->position[1]},
                       camera_to_world(a->camera, a->pointer));
}

/* What is under the pointer, among the open zones, the topmost first. */
static grip find_grip(const app *a, mf_zone_id *id)
{
    mf_zone_id zones[MF_MAX_ZONES];
    for (uint32_t z = mf_world_read_zones(a->play.world, zones, MF_MAX_ZONES); z-- > 0;) {
        mf_zone_def zone;
        if (mf_zone_get(a->play.world, zones[z], &zone, sizeof zone, NULL) != MF_OK || !zone.open)
            continue;
        point offset = from_center(a, &zone);
        float outside = (hypotf(offset.x, offset.y) - zone.radius) * a->camera.zoom;
        if (outside <= RIM_POINTS) {
            *id = zones[z];
            return outside >= -RIM_POINTS ? GRIP_RIM : GRIP_INSIDE;
        }
    }
    return GRIP_NONE;
}

static float bounded_radius(const app *a, float radius)
{
    const float *size = a->play.settings.size;
    return fminf(fmaxf(radius, MIN_RADIUS_POINTS / a->camera.zoom), hypotf(size[0], size[1]));
}

static float bounded_coordinate(const app *a, float coordinate, int axis)
{
    float side = a->play.settings.size[axis];
    if (a->play.settings.edges == MF_EDGES_WRAP)
        return coordinate - side * floorf(coordinate / side);
    return fminf(fmaxf(coordinate, 0), side);
}

static point pointer_in_world(const app *a, point offset)
{
    point at = camera_to_world(a->camera, a->pointer);
    return (point){bounded_coordinate(a, at.x - offset.x, 0),
                   bounded_coordinate(a, at.y - offset.y, 1)};
}

static mf_status drag(app *a, mf_error *error)
{
    mf_zone_def zone;
    MF_TRY(play_current_zone(&a->play, &zone, error));
    if (a->held == GRIP_RIM) {
        point offset = from_center(a, &zone);
        zone.radius = bounded_radius(a, hypotf(offset.x, offset.y));
    } else {
        point at = pointer_in_world(a, a->held_at);
        zone.position[0] = at.x;
        zone.position[1] = at.y;
    }
    zone.open = true;
    return mf_zone_set(a->play.world, a->play.zone, &zone, error);
}

static mf_status make_zone_add(app *a, mf_error *error)
{
    mf_zone_def zone;
    MF_TRY(play_current_zone(&a->play, &zone, error));
    for (uint32_t s = 0; s < MF_SCORE_COUNT; s++)
        zone.adds[s] = MF_ANGER + s == (uint32_t)a->play.provoked ? ZONE_RATE : 0;
    return mf_zone_set(a->play.world, a->play.zone, &zone, error);
}

static mf_status take_hold(app *a, mf_error *error)
{
    a->held = find_grip(a, &a->play.zone);
    if (play_is_dynamic(&a->play) && a->modifiers & KMOD_CTRL)
        MF_TRY(make_zone_add(a, error));
    else if (play_is_dynamic(&a->play) && a->held == GRIP_NONE)
        return play_stimulate(&a->play, pointer_in_world(a, (point){0, 0}), error);
    if (a->held == GRIP_NONE) {
        a->held = GRIP_INSIDE;
        a->held_at = (point){0, 0};
        return drag(a, error);
    }
    mf_zone_def zone;
    MF_TRY(play_current_zone(&a->play, &zone, error));
    a->held_at = from_center(a, &zone);
    return MF_OK;
}

static mf_status toggle_zone(app *a, mf_error *error)
{
    mf_zone_def zone;
    MF_TRY(play_current_zone(&a->play, &zone, error));
    zone.open = !zone.open;
    a->held = GRIP_NONE;
    return mf_zone_set(a->play.world, a->play.zone, &zone, error);
}

static mf_status grow_zone(app *a, float notches, mf_error *error)
{
    mf_zone_def zone;
    MF_TRY(play_current_zone(&a->play, &zone, error));
    zone.radius = bounded_radius(a, zone.radius * powf(WHEEL_GROWTH, notches));
    return mf_zone_set(a->play.world, a->play.zone, &zone, error);
}

static mf_status choose_emotion(app *a, mf_emotion emotion, mf_error *error)
{
    if (emotion != MF_OWN_EMOTION)
        a->play.provoked = emotion;
    if (play_is_dynamic(&a->play))
        return MF_OK;
    mf_zone_def zone;
    MF_TRY(play_current_zone(&a->play, &zone, error));
    zone.emotion = emotion;
    zone.open = true;
    return mf_zone_set(a->play.world, a->play.zone, &zone, error);
}

static mf_status press_key(app *a, SDL_Keycode key, mf_error *error)
{
    if (key >= SDLK_0 && key <= SDLK_4)
        return choose_emotion(a, (mf_emotion)(key - SDLK_0), error);
    switch (key) {
    case SDLK_z:
        return toggle_zone(a, error);
    case SDLK_s:
        return play_choose_predictor(&a->play, "svm", error);
    case SDLK_n:
        return play_choose_predictor(&a->play, "nn", error);
    case SDLK_e:
        return play_choose_predictor(&a->play, "exact", error);
    case SDLK_v:
        return play_next_view(&a->play, error);
    case SDLK_PLUS:
    case SDLK_EQUALS:
    case SDLK_KP_PLUS:
        return play_add_agents(&a->play, error);
    case SDLK_MINUS:
    case SDLK_KP_MINUS:
        return play_remove_agents(&a->play, error);
    case SDLK_PERIOD:
        a->play.paused = true;
        return play_step(&a->play, error);
    case SDLK_r:
        a->held = GRIP_NONE;
        return play_restart(&a->play, error);
    default:
        break;
    }
    a->play.paused ^= key == SDLK_SPACE;
    a->shows_views ^= key == SDLK_f;
    a->shows_feelers ^= key == SDLK_t;
    a->shows_routes ^= key == SDLK_w;
    a->shows_roles ^= key == SDLK_l;
    a->quitting |= key == SDLK_q || (key == SDLK_ESCAPE && !a->shows_help);
    if (key == SDLK_h || key == SDLK_F1 || key == SDLK_ESCAPE)
        a->shows_help = !a->shows_help;
    return MF_OK;
}

static mf_status press_button(app *a, Uint8 button, mf_error *error)
{
    if (button == SDL_BUTTON_LEFT && a->modifiers & KMOD_SHIFT) {
        MF_TRY(play_look(&a->play, error));
        const mf_agent_state *pointed = scenery_agent_under_pointer(a);
        return pointed ? play_provoke(&a->play, pointed, error) : MF_OK;
    }
    if (button == SDL_BUTTON_LEFT)
        return take_hold(a, error);
    find_grip(a, &a->play.zone);
    return button == SDL_BUTTON_RIGHT ? toggle_zone(a, error) : MF_OK;
}

static mf_status press_arrow(app *a, const SDL_KeyboardEvent *key, mf_error *error)
{
    if (!arrows_take(&a->arrows, key, false))
        return MF_OK;
    return play_drive(&a->play, arrows_direction(a->arrows), error);
}

static void point_at(app *a, Sint32 x, Sint32 y)
{
    a->has_pointer = true;
    a->pointer = (point){(float)x, (float)y};
}

static mf_status dispatch(app *a, const SDL_Event *event, mf_error *error)
{
    switch (event->type) {
    case SDL_KEYUP:
        a->modifiers = event->key.keysym.mod;
        return press_arrow(a, &event->key, error);
    case SDL_KEYDOWN:
        a->modifiers = event->key.keysym.mod;
        a->trouble.status = MF_OK;
        if (event->key.repeat && event->key.keysym.sym != SDLK_PERIOD)
            return MF_OK;
        MF_TRY(press_arrow(a, &event->key, error));
        return press_key(a, event->key.keysym.sym, error);
    case SDL_MOUSEBUTTONDOWN:
        a->trouble.status = MF_OK;
        point_at(a, event->button.x, event->button.y);
        return press_button(a, event->button.button, error);
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT)
            a->held = GRIP_NONE;
        return MF_OK;
    case SDL_MOUSEMOTION:
        point_at(a, event->motion.x, event->motion.y);
        return a->held == GRIP_NONE ? MF_OK : drag(a, error);
    case SDL_MOUSEWHEEL:
        if (a->held == GRIP_NONE)
            find_grip(a, &a->play.zone);
        return grow_zone(a, (float)event->wheel.y, error);
    case SDL_WINDOWEVENT:
        a->has_pointer = a->has_pointer && event->window.event != SDL_WINDOWEVENT_LEAVE;
        return MF_OK;
    default:
        a->quitting |= event->type == SDL_QUIT;
        return MF_OK;
    }
}

void input_handle(app *a, const SDL_Event *event)
{
    /* The window may have been resized since the last frame. */
    screen_measure(&a->screen);
    a->camera = camera_fitting(a->play.settings.size, a->screen.size);

    bool only_looks =
        event->type == SDL_QUIT || (event->type == SDL_KEYDOWN && event->key.keysym.sym < 128 &&
                                    strchr(" .rftwlhq\x1b", event->key.keysym.sym));
    if (a->play.run.replay && !only_looks)
        return;

    /* A failed action changes nothing, so the window says why and goes on. */
    (void)dispatch(a, event, &a->trouble);
    mf_zone_id unused = 0;
    a->hover = a->has_pointer ? find_grip(a, &unused) : GRIP_NONE;
}
