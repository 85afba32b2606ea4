#include "server/host/requests/login_key.h"

#include "common/base/str.h"

struct login_key login_key_of(const struct peer_identity *peer, const char *given)
{
    struct login_key key = {.kind = STORE_KEY_TERMINAL};
    if (peer->way_in == WAY_IN_SSH)
        key.kind = *peer->proved_key ? STORE_KEY_SSH : STORE_KEY_VISIT;
    else if (peer->way_in == WAY_IN_WEBSOCKET)
        key.kind = STORE_KEY_BROWSER;
    /* Given keys and passes have only letters and digits, so none can pose as a proved key. */
    if (*peer->proved_key)
        STR_FORMAT(key.text, "proved:%s", peer->proved_key);
    else
        STR_COPY(key.text, given);
    return key;
}
