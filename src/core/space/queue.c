/* The corners that a search has reached and not yet left: the nearest first, then the lowest. */
#include "space/routes.h"

static bool comes_before(const mf_route *route, uint32_t corner, uint32_t other)
{
    float left = route->corners[corner].left;
    return left < route->corners[other].left ||
           (left == route->corners[other].left && corner < other);
}

static void put(mf_route *route, uint32_t rank, uint32_t corner)
{
    route->corners[rank].queued = corner;
    route->corners[corner].rank = rank;
}

void mf_queue_corner(mf_route *route, uint32_t corner)
{
    uint32_t rank = route->corners[corner].rank;
    if (rank == MF_CORNER_UNSEEN)
        rank = route->queue_length++;
    for (; rank > 0 && comes_before(route, corner, route->corners[(rank - 1) / 2].queued);
         rank = (rank - 1) / 2)
        put(route, rank, route->corners[(rank - 1) / 2].queued);
    put(route, rank, corner);
}

uint32_t mf_take_nearest_corner(mf_route *route)
{
    const mf_corner *heap = route->corners;
    uint32_t nearest = heap[0].queued;
    uint32_t last = heap[--route->queue_length].queued;
    uint32_t rank = 0;
    for (uint32_t child = 1; child < route->queue_length; rank = child, child = 2 * rank + 1) {
        child += child + 1 < route->queue_length &&
                 comes_before(route, heap[child + 1].queued, heap[child].queued);
        if (!comes_before(route, heap[child].queued, last))
            break;
        put(route, rank, heap[child].queued);
    }
    put(route, rank, last);
    route->corners[nearest].rank = MF_CORNER_FINAL;
    route->corners[route->count - 1 - route->reached++].queued = nearest;
    return nearest;
}
