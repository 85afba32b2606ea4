/* Who gets in: invites, keys, links, bans, private runs, and the founder's word. */
#include "common/base/str.h"
#include "tests/host/arena.h"

static void copy_line(char to[static INVITE_TEXT_BYTES_MAX], const struct lab *lab)
{
    str_copy(to, INVITE_TEXT_BYTES_MAX, lab->output.bytes);
    to[strcspn(to, "\n")] = '\0';
}

static void expect_farewell(struct peer *peer, const char *reason)
{
    const struct reply_bye *bye = &peer_expect(peer, REPLY_BYE)->bye;
    ck_assert_str_eq(bye->reason, reason);
    ck_assert(!bye->retry);
    peer_close(peer);
}

START_TEST(a_rotated_invite_stops_only_newcomers)
{
    struct lab *lab = arena_open();
    char old[INVITE_TEXT_BYTES_MAX], fresh[INVITE_TEXT_BYTES_MAX];
    ck_assert_int_eq(LAB_ADMIN(lab, "invite"), 0);
    copy_line(old, lab);
    ck_assert_str_eq(old, lab->invite);
    ck_assert_str_eq(peer_try_hello(lab, "Ada", "Ada", NULL), "need_invite");
    ck_assert_str_eq(peer_try_hello(lab, "Ada", "Ada", old), "welcome");
    ck_assert_str_eq(peer_try_hello(lab, "ADA", "Eve", old), "name_taken");

    ck_assert_int_eq(LAB_ADMIN(lab, "invite", "--rotate"), 0);
    copy_line(fresh, lab);
    arena_crash(lab);
    ck_assert_str_eq(lab->invite, fresh);
    ck_assert_str_eq(peer_try_hello(lab, "Bob", "Bob", old), "need_invite");
    ck_assert_str_eq(peer_try_hello(lab, "Ada", "Ada", old), "welcome");
    ck_assert_str_eq(peer_try_hello(lab, "Bob", "Bob", fresh), "welcome");
    ck_assert_ptr_null(strstr(lab_log(lab), strrchr(fresh, '/')));

    lab_stop(lab, SIGTERM);
    LAB_START(lab, "--open");
    ck_assert_str_eq(peer_try_hello(lab, "Cy", "Cy", NULL), "welcome");
    ck_assert_str_eq(peer_try_hello(lab, "Di", "Di", old), "welcome");
    lab_close(lab);
}

START_TEST(a_link_works_once_for_one_name_and_expires)
{
    struct lab *lab = arena_open();
    char link[INVITE_TEXT_BYTES_MAX];
    struct peer *ada = peer_login(lab, "Ada");
    peer_send(ada, "{'t':'link'}");
    STR_COPY(link, peer_expect(ada, REPLY_LINK)->link.invite);
    peer_close(ada);
    ck_assert_str_eq(peer_try_hello(lab, "Eve", "Eve", link), "need_invite");
    ck_assert_str_eq(peer_try_hello(lab, "Ada", "laptop", link), "welcome");
    ck_assert_str_eq(peer_try_hello(lab, "Ada", "phone", link), "link_expired");
    ck_assert_str_eq(peer_try_hello(lab, "Ada", "laptop", NULL), "welcome");

    ck_assert_int_eq(LAB_ADMIN(lab, "link", "Ada"), 0);
    copy_line(link, lab);
    lab_stop(lab, SIGTERM);
    lab_query(lab, "UPDATE accounts SET link_expires = link_expires - 600");
    lab_restart(lab);
    ck_assert_str_eq(peer_try_hello(lab, "Ada", "phone", link), "link_expired");
    lab_close(lab);
}

START_TEST(the_host_can_kick_ban_revoke_rename_and_release)
{
    struct lab *lab = arena_open();
    struct peer *eve = arena_enter(lab, "Eve", NEW_ARENA);
    ck_assert_int_eq(LAB_ADMIN(lab, "kick", "eve"), 0);
    expect_farewell(eve, "kicked");
    ck_assert_int_eq(LAB_ADMIN(lab, "kick", "Eve"), 1);
    ck_assert_int_eq(LAB_ADMIN(lab, "ban", "Nobody"), 1);

    eve = peer_login(lab, "Eve");
    ck_assert_int_eq(LAB_ADMIN(lab, "ban", "Eve"), 0);
    ASSERT_HOLDS(lab->output.bytes, "invite --rotate");
    expect_farewell(eve, "banned");
    ck_assert_str_eq(peer_try_hello(lab, "Eve", "Eve", NULL), "banned");
    ck_assert_int_eq(LAB_ADMIN(lab, "unban", "Eve"), 0);

    eve = peer_login(lab, "Eve");
    ck_assert_int_eq(LAB_ADMIN(lab, "rename", "Eve", "admin"), 1);
    ck_assert_int_eq(LAB_ADMIN(lab, "rename", "Eve", "Evelyn"), 0);
    ck_assert(peer_expect(eve, REPLY_BYE)->bye.retry);
    peer_close(eve);
    ck_assert_str_eq(peer_try_hello(lab, "Evelyn", "Eve", NULL), "welcome");
    ck_assert_int_eq(LAB_ADMIN(lab, "revoke", "Evelyn"), 0);
    char stolen[INVITE_TEXT_BYTES_MAX];
    STR_COPY(stolen, lab->invite);
    STR_COPY(lab->invite, strstr(lab->output.bytes, "mischief://"));
    lab->invite[strcspn(lab->invite, "\n")] = '\0';
    ck_assert_str_eq(peer_try_hello(lab, "Thief", "Eve", stolen), "need_invite");
    ck_assert_str_eq(peer_try_hello(lab, "Eve", "Eve", stolen), "need_invite");
    ck_assert_str_eq(peer_try_hello(lab, "Evelyn", "Eve", lab->invite), "name_taken");
    ck_assert_int_eq(LAB_ADMIN(lab, "release", "Evelyn"), 0);
    eve = peer_login(lab, "Evelyn");
    ck_assert_int_eq(eve->view.run, 0);
    peer_close(eve);
    lab_close(lab);
}

static const char *whose(struct peer *peer, const char *invite)
{
    peer_send(peer, "{'t':'whose','invite':'%s'}", strrchr(invite, '/') + 1);
    return peer_expect(peer, REPLY_WHOSE)->whose;
}

START_TEST(a_link_tells_whose_it_is_and_a_replaced_one_that_it_has_expired)
{
    struct lab *lab = arena_open();
    char old[INVITE_TEXT_BYTES_MAX], fresh[INVITE_TEXT_BYTES_MAX];
    peer_close(peer_login(lab, "Ada"));
    ck_assert_int_eq(LAB_ADMIN(lab, "link", "Ada"), 0);
    copy_line(old, lab);
    ck_assert_int_eq(LAB_ADMIN(lab, "link", "Ada"), 0);
    copy_line(fresh, lab);

    struct peer *phone = peer_connect(lab);
    ck_assert_str_eq(whose(phone, fresh), "Ada");
    ck_assert_str_eq(whose(phone, old), "");
    ck_assert_str_eq(whose(phone, lab->invite), "");
    ck_assert_str_eq(whose(phone, "/nonsense"), "");
    peer_send_hello(phone, "Ada", "phone", old);
    ASSERT_HOLDS(peer_expect(phone, REPLY_ERROR)->error.text, "has expired");
    peer_close(phone);
    lab_close(lab);
}

START_TEST(a_device_that_knows_only_a_former_name_carries_on)
{
    struct lab *lab = arena_open();
    struct peer *bob = arena_enter(lab, "Bob", "{'t':'new','daily':true}");
    int64_t run = bob->view.run;
    peer_close(bob);
    ck_assert_int_eq(LAB_ADMIN(lab, "rename", "Bob", "Rob"), 0);
    ck_assert_int_eq(LAB_ADMIN(lab, "rename", "Rob", "Robert"), 0);
    ck_assert_str_eq(peer_try_hello(lab, "Bob", "newcomer", lab->invite), "welcome");
    arena_crash(lab);

    bob = peer_login(lab, "Bob");
    peer_expect_notice(bob, "from Bob to Robert");
    ck_assert_int_eq(bob->view.run, run);
    ck_assert_str_eq(bob->view.you.name, "Robert");
    ck_assert_str_eq(arena_give_up(bob).player, "Robert");
    ck_assert_str_eq(peer_refusal(bob, "{'t':'new','daily':true}"), "daily_done");
    peer_close(bob);
    ck_assert_int_eq(LAB_ADMIN(lab, "ban", "Robert"), 0);
    ck_assert_str_eq(peer_try_hello(lab, "Bob", "Bob", lab->invite), "banned");
    ck_assert_str_eq(peer_try_hello(lab, "Bob", "newcomer", NULL), "welcome");
    lab_close(lab);
}

START_TEST(a_private_run_is_unlisted_and_takes_only_its_guests)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", "{'t':'new','campaign':'arena','private':true}");
    struct peer *bob = peer_login(lab, "Bob");
    peer_send(bob, "{'t':'lobby'}");
    const struct lobby *lobby = &peer_expect(bob, REPLY_LOBBY)->lobby;
    ck_assert(lobby->runs.count == 0 && lobby->online.count == 2 && lobby->online.at[1].run == 0);
    ck_assert_str_eq(peer_refusal(bob, JOIN_ADA), "private");
    ck_assert_str_eq(peer_refusal(bob, "{'t':'join','run':1}"), "private");
    ck_assert_str_eq(peer_refusal(bob, "{'t':'watch','player':'Ada'}"), "private");

    peer_send(ada, "{'t':'admit','player':'Bob'}");
    peer_expect_notice(ada, "may now join");
    peer_expect_notice(bob, "admitted");
    peer_close(ada);
    peer_close(bob);
    arena_crash(lab);
    bob = arena_enter(lab, "Bob", JOIN_ADA);
    struct score score = arena_give_up(bob);
    ck_assert(!score.has_story && !score.has_replay);
    peer_close(bob);
    lab_close(lab);
}

START_TEST(only_the_founder_removes_a_member_and_for_good)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    struct peer *eve = arena_enter(lab, "Eve", JOIN_ADA);
    peer_close(arena_enter(lab, "Zed", JOIN_ADA));
    ck_assert_str_eq(peer_refusal(eve, "{'t':'remove','player':'Ada'}"), "not_founder");
    peer_send(ada, "{'t':'remove','player':'Eve'}\n{'t':'remove','player':'Zed'}");
    peer_expect_notice(ada, "Zed is removed");
    peer_expect_notice(eve, "removed you");
    peer_expect(eve, REPLY_LOBBY);
    ck_assert_str_eq(peer_refusal(eve, JOIN_ADA), "expelled");
    struct peer *zed = peer_login(lab, "Zed");
    ck_assert_int_eq(zed->view.run, 0);
    peer_close(ada);
    peer_close(eve);
    peer_close(zed);
    lab_close(lab);
}

TEST_MAIN(a_rotated_invite_stops_only_newcomers, a_link_works_once_for_one_name_and_expires,
          the_host_can_kick_ban_revoke_rename_and_release,
          a_link_tells_whose_it_is_and_a_replaced_one_that_it_has_expired,
          a_device_that_knows_only_a_former_name_carries_on,
          a_private_run_is_unlisted_and_takes_only_its_guests,
          only_the_founder_removes_a_member_and_for_good)
