// The user's folders. gnustep.cmake sends GNUstep's questions about users here, so that $HOME
// counts, and so that a user who is not in /etc/passwd, as in many containers, has a name and a
// home.
#include "frameworks/foundation/seam.h"

#include <pwd.h>

int user_with_id(uid_t uid, struct passwd *user, char *buffer, size_t size, struct passwd **found);
int user_with_name(const char *name, struct passwd *user, char *buffer, size_t size,
                   struct passwd **found);
NSString *GSTemporaryDirectory(void);

int user_with_id(uid_t uid, struct passwd *user, char *buffer, size_t size, struct passwd **found) {
    if (getpwuid_r(uid, user, buffer, size, found) != 0 || !*found) {
        snprintf(buffer, size, "%u", uid);
        *user = (struct passwd){.pw_name = buffer, .pw_uid = uid, .pw_gecos = "", .pw_dir = "/"};
        *found = user;
    }
    char *home = secure_getenv("HOME");
    if (uid == geteuid() && home && *home == '/')
        user->pw_dir = home;
    return 0;
}

int user_with_name(const char *name, struct passwd *user, char *buffer, size_t size,
                   struct passwd **found) {
    user_with_id(geteuid(), user, buffer, size, found);
    return strcmp(name, user->pw_name) ? getpwnam_r(name, user, buffer, size, found) : 0;
}

// Apple's ends in a slash, and programs append names to it.
NSString *NSTemporaryDirectory(void) {
    return [GSTemporaryDirectory() stringByAppendingString:@"/"];
}
