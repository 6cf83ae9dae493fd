/* The corners that a search has reached and not yet left: the nearest first, then the lowest. */
#include "navigation/route_search.h"

static bool comes_before(const mf_old_route *route, uint32_t corner, uint32_t other)
{
    float left = route->corners[corner].left;
    return left < route->corners[other].left ||
           (left == route->corners[other].left && corner < other);
}

static void put(mf_old_route *route, uint32_t heap_index, uint32_t corner)
{
    route->corners[heap_index].queued = corner;
    route->corners[corner].heap_index = heap_index;
}

void mf_queue_corner(mf_old_route *route, uint32_t corner)
{
    uint32_t heap_index = route->corners[corner].heap_index;
    if (heap_index == MF_CORNER_UNSEEN)
        heap_index = route->queue_length++;
    for (;
         heap_index > 0 && comes_before(route, corner, route->corners[(heap_index - 1) / 2].queued);
         heap_index = (heap_index - 1) / 2)
        put(route, heap_index, route->corners[(heap_index - 1) / 2].queued);
    put(route, heap_index, corner);
}

uint32_t mf_take_nearest_corner(mf_old_route *route)
{
    const mf_corner *heap = route->corners;
    uint32_t nearest = heap[0].queued;
    uint32_t last = heap[--route->queue_length].queued;
    uint32_t heap_index = 0;
    for (uint32_t child = 1; child < route->queue_length;
         heap_index = child, child = 2 * heap_index + 1) {
        child += child + 1 < route->queue_length &&
                 comes_before(route, heap[child + 1].queued, heap[child].queued);
        if (!comes_before(route, heap[child].queued, last))
            break;
        put(route, heap_index, heap[child].queued);
    }
    put(route, heap_index, last);
    route->corners[nearest].heap_index = MF_CORNER_FINAL;
    route->corners[route->count - 1 - route->reached++].queued = nearest;
    return nearest;
}
