// A header that only said "absent" would make __has_include(<UIKit/UIKit.h>) true, and libraries
// ask that in order to do without UIKit. So clang fails in its own words, and writes them to a log
// as well, which leaves it the terminal.
#include "tool/link/absent.h"

#include "tool/link/process.h"
#include "tool/loader/frameworks.h"
#include "tool/support/text.h"

#include <stdio.h>
#include <stdlib.h>

// Any other name is more likely the user's own library, with an -I missing.
#define APPLE_FRAMEWORKS                                                                           \
    "Accelerate Accounts AddressBook AdSupport AppKit ApplicationServices "                        \
    "AppTrackingTransparency "                                                                     \
    "ARKit AssetsLibrary AudioToolbox AudioUnit AuthenticationServices AVFAudio AVFoundation "     \
    "AVKit CallKit Carbon CFNetwork CloudKit Cocoa CommonCrypto Contacts CoreAudio CoreBluetooth " \
    "CoreData CoreImage CoreLocation CoreMedia CoreMIDI CoreML CoreMotion CoreServices "           \
    "CoreSpotlight CoreTelephony CoreText CoreVideo EventKit GameController GameKit GLKit "        \
    "HealthKit HomeKit ImageIO Intents IOKit IOSurface JavaScriptCore LocalAuthentication MapKit " \
    "MediaPlayer MessageUI Metal MetalKit MetricKit MobileCoreServices NaturalLanguage Network "   \
    "NetworkExtension OpenGL OpenGLES OSLog PassKit PDFKit Photos PhotosUI PushKit Quartz "        \
    "QuickLook SafariServices SceneKit Security SenTestingKit Social Speech SpriteKit "            \
    "StoreKit SwiftUI SystemConfiguration UIKit UniformTypeIdentifiers UserNotifications "         \
    "VideoToolbox Vision WatchConnectivity WatchKit WebKit"

// The log is a property list, with each message on a line of its own.
static const char *framework_missed_by(const char *line) {
    char name[64];
    int end = 0;
    if (sscanf(line, " <string>&apos;%63[A-Za-z]/%*[^&]&apos; file not found%n", name, &end) < 1)
        sscanf(line, " <string>module &apos;%63[A-Za-z]&apos; not found%n", name, &end);
    return end && is_one_of(name, APPLE_FRAMEWORKS) ? format("%s", name) : NULL;
}

static const char *missed_framework(const char *log_path) {
    FILE *log = fopen(log_path, "r");
    if (!log)
        return NULL;
    const char *framework = NULL;
    char *line = NULL;
    for (size_t size = 0; !framework && getline(&line, &size, log) > 0;)
        framework = framework_missed_by(line);
    free(line);
    fclose(log);
    return framework;
}

int run_compiler(const arguments *command) {
    const char *log = format("%s/diagnostics", make_scratch_folder(NULL));
    // The log would show among the commands that -### prints.
    if (getenv("CC_LOG_DIAGNOSTICS") || contains(*command, "-###"))
        return run_program(command);
    setenv("CC_LOG_DIAGNOSTICS", "1", true);
    setenv("CC_LOG_DIAGNOSTICS_FILE", log, true);
    int status = run_program(command);
    unsetenv("CC_LOG_DIAGNOSTICS");
    unsetenv("CC_LOG_DIAGNOSTICS_FILE");
    const char *framework = status == 0 ? NULL : missed_framework(log);
    if (framework)
        fprintf(stderr, "quince: %s\n", no_such_framework(framework));
    return status;
}
