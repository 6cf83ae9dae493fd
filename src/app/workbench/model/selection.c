/* Keeps the selected items in the order in which they were selected. */
#include "app/workbench/model/selection.h"

#include <string.h>

static size_t index_of(const selection *s, const json_pointer *item)
{
    size_t i = 0;
    while (i < s->count && !pointer_equals(&s->at[i], item))
        i++;
    return i;
}

static void remove_at(selection *s, size_t index)
{
    memmove(s->at + index, s->at + index + 1, (--s->count - index) * sizeof *s->at);
}

bool selection_has(const selection *s, const json_pointer *item)
{
    return index_of(s, item) < s->count;
}

void selection_add(selection *s, const json_pointer *item)
{
    if (*item->text && s->count < MAX_SELECTED && !selection_has(s, item))
        s->at[s->count++] = *item;
}

void selection_toggle(selection *s, const json_pointer *item)
{
    if (selection_has(s, item))
        remove_at(s, index_of(s, item));
    else
        selection_add(s, item);
}

void selection_set(selection *s, const json_pointer *item)
{
    json_pointer copy = *item; /* it may be one of the selection's own */
    s->count = 0;
    selection_add(s, &copy);
}

json_pointer selection_last(const selection *s)
{
    return s->count > 0 ? s->at[s->count - 1] : (json_pointer){""};
}

void selection_prune(selection *s, const json_t *root)
{
    for (size_t i = s->count; i-- > 0;)
        if (!pointer_get(root, &s->at[i]))
            remove_at(s, i);
}
