#include "common/model/event.h"

void event_list_clear(event_list *events)
{
    VEC_EACH (struct event, event, events)
        free(event->text);
    events->count = 0;
}

void event_list_free(event_list *events)
{
    event_list_clear(events);
    VEC_FREE(events);
}
