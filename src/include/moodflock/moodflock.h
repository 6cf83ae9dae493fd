/* The whole core library. Scenes (scene.h, csv.h) and learning (dataset.h, model.h) are
 * libraries of their own. Start with base.h for the rules that all calls follow. */
#ifndef MOODFLOCK_MOODFLOCK_H
#define MOODFLOCK_MOODFLOCK_H

#include "moodflock/agent.h"
#include "moodflock/area.h"
#include "moodflock/base.h"
#include "moodflock/classifier.h"
#include "moodflock/effect.h"
#include "moodflock/emotion.h"
#include "moodflock/events.h"
#include "moodflock/formation.h"
#include "moodflock/group.h"
#include "moodflock/guard.h"
#include "moodflock/input.h"
#include "moodflock/insight.h"
#include "moodflock/leaders.h"
#include "moodflock/map.h"
#include "moodflock/metrics.h"
#include "moodflock/obstacle.h"
#include "moodflock/predator.h"
#include "moodflock/query.h"
#include "moodflock/refuge.h"
#include "moodflock/replay.h"
#include "moodflock/role.h"
#include "moodflock/route.h"
#include "moodflock/schedule.h"
#include "moodflock/settings.h"
#include "moodflock/sides.h"
#include "moodflock/snapshot.h"
#include "moodflock/squad.h"
#include "moodflock/stimulus.h"
#include "moodflock/task.h"
#include "moodflock/world.h"
#include "moodflock/zone.h"

#endif
