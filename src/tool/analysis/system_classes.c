#include "tool/analysis/system_classes.h"

#include "tool/support/text.h"

struct system_class {
    const char *name, *superclass;
    const char *methods; // Those that it defines itself, separated by spaces.
};

// A method belongs here only if the system has it on every version that apps still run on, or on
// the current ones: a category that supplies it for older systems replaces it on these.
static const struct system_class classes[] = {
    {"NSObject", NULL,
     "+alloc +allocWithZone: +new +initialize +class +superclass +description +debugDescription "
     "+hash +isEqual: +respondsToSelector: +conformsToProtocol: +isSubclassOfClass: "
     "+instancesRespondToSelector: +instanceMethodForSelector: "
     "+instanceMethodSignatureForSelector: +methodSignatureForSelector: +forwardInvocation: "
     "+forwardingTargetForSelector: +doesNotRecognizeSelector: +resolveClassMethod: "
     "+resolveInstanceMethod: +copyWithZone: +mutableCopyWithZone: "
     "+accessInstanceVariablesDirectly +automaticallyNotifiesObserversForKey: "
     "+keyPathsForValuesAffectingValueForKey: +cancelPreviousPerformRequestsWithTarget: "
     "+cancelPreviousPerformRequestsWithTarget:selector:object: +version +setVersion: -init "
     "-dealloc -finalize -self -class -superclass -zone -hash -isEqual: -description "
     "-debugDescription -copy -mutableCopy -retain -release -autorelease -retainCount "
     "-allowsWeakReference -retainWeakReference -isProxy -isKindOfClass: -isMemberOfClass: "
     "-respondsToSelector: -conformsToProtocol: -methodForSelector: -methodSignatureForSelector: "
     "-forwardInvocation: -forwardingTargetForSelector: -doesNotRecognizeSelector: "
     "-performSelector: -performSelector:withObject: -performSelector:withObject:withObject: "
     "-performSelector:withObject:afterDelay: -performSelector:withObject:afterDelay:inModes: "
     "-performSelectorOnMainThread:withObject:waitUntilDone: "
     "-performSelector:onThread:withObject:waitUntilDone: -performSelectorInBackground:withObject: "
     "-valueForKey: -setValue:forKey: -valueForKeyPath: -setValue:forKeyPath: "
     "-valueForUndefinedKey: -setValue:forUndefinedKey: -setNilValueForKey: "
     "-setValuesForKeysWithDictionary: -dictionaryWithValuesForKeys: -mutableArrayValueForKey: "
     "-validateValue:forKey:error: -addObserver:forKeyPath:options:context: "
     "-removeObserver:forKeyPath: -removeObserver:forKeyPath:context: "
     "-observeValueForKeyPath:ofObject:change:context: -willChangeValueForKey: "
     "-didChangeValueForKey: -observationInfo -setObservationInfo: -classForCoder "
     "-classForKeyedArchiver -replacementObjectForCoder: -awakeAfterUsingCoder: -awakeFromNib "
     "-accessibilityLabel -setAccessibilityLabel: -accessibilityValue -accessibilityHint "
     "-accessibilityTraits -isAccessibilityElement"},
    {"NSProxy", NULL,
     "+alloc +allocWithZone: +class +respondsToSelector: -dealloc -description -debugDescription "
     "-hash -isEqual: -class -isKindOfClass: -respondsToSelector: -conformsToProtocol: "
     "-forwardInvocation: -methodSignatureForSelector:"},
    {"NSString", "NSObject",
     "+string +stringWithString: +stringWithFormat: +stringWithUTF8String: "
     "+stringWithCString:encoding: +stringWithContentsOfFile:encoding:error: -isEqual: -hash "
     "-description -length -characterAtIndex: -UTF8String -initWithFormat: -initWithData:encoding: "
     "-isEqualToString: -compare: -caseInsensitiveCompare: -hasPrefix: -hasSuffix: "
     "-containsString: -localizedCaseInsensitiveContainsString: -rangeOfString: "
     "-rangeOfString:options: -substringFromIndex: -substringToIndex: -substringWithRange: "
     "-stringByAppendingString: -stringByAppendingFormat: -stringByAppendingPathComponent: "
     "-stringByTrimmingCharactersInSet: -stringByReplacingOccurrencesOfString:withString: "
     "-stringByRemovingPercentEncoding -stringByAddingPercentEncodingWithAllowedCharacters: "
     "-componentsSeparatedByString: -lowercaseString -uppercaseString -capitalizedString -intValue "
     "-integerValue -longLongValue -floatValue -doubleValue -boolValue -dataUsingEncoding: "
     "-lastPathComponent -pathExtension -sizeWithAttributes: -sizeWithFont: -encodeWithCoder: "
     "-copyWithZone:"},
    {"NSMutableString", "NSString",
     "+stringWithCapacity: -appendString: -appendFormat: -insertString:atIndex: "
     "-deleteCharactersInRange: -replaceCharactersInRange:withString: -setString:"},
    {"NSAttributedString", "NSObject",
     "-isEqual: -hash -description -string -length -size -initWithString: "
     "-initWithString:attributes: -attributesAtIndex:effectiveRange: "
     "-attributedSubstringFromRange:"},
    {"NSMutableAttributedString", "NSAttributedString",
     "-addAttribute:value:range: -addAttributes:range: -setAttributes:range: "
     "-appendAttributedString: -replaceCharactersInRange:withString:"},
    {"NSTextStorage", "NSMutableAttributedString", ""},
    {"NSArray", "NSObject",
     "+array +arrayWithObject: +arrayWithObjects: +arrayWithObjects:count: +arrayWithArray: "
     "-isEqual: -hash -description -descriptionWithLocale: -descriptionWithLocale:indent: -count "
     "-objectAtIndex: -objectAtIndexedSubscript: -firstObject -lastObject -containsObject: "
     "-indexOfObject: -isEqualToArray: -arrayByAddingObject: -arrayByAddingObjectsFromArray: "
     "-subarrayWithRange: -componentsJoinedByString: -objectEnumerator -reverseObjectEnumerator "
     "-enumerateObjectsUsingBlock: -makeObjectsPerformSelector: -filteredArrayUsingPredicate: "
     "-sortedArrayUsingComparator: -sortedArrayUsingSelector: -valueForKey: -setValue:forKey: "
     "-writeToFile:atomically: -encodeWithCoder: -copyWithZone: -mutableCopyWithZone:"},
    {"NSMutableArray", "NSArray",
     "+arrayWithCapacity: -addObject: -addObjectsFromArray: -insertObject:atIndex: -removeObject: "
     "-removeObjectAtIndex: -removeLastObject -removeAllObjects -replaceObjectAtIndex:withObject: "
     "-exchangeObjectAtIndex:withObjectAtIndex: -setObject:atIndexedSubscript: "
     "-sortUsingComparator:"},
    {"NSDictionary", "NSObject",
     "+dictionary +dictionaryWithObject:forKey: +dictionaryWithObjects:forKeys: "
     "+dictionaryWithObjects:forKeys:count: +dictionaryWithObjectsAndKeys: "
     "+dictionaryWithDictionary: +dictionaryWithContentsOfFile: -isEqual: -hash -description "
     "-descriptionWithLocale: -descriptionWithLocale:indent: -count -objectForKey: "
     "-objectForKeyedSubscript: -allKeys -allValues -allKeysForObject: -keyEnumerator "
     "-objectEnumerator -isEqualToDictionary: -enumerateKeysAndObjectsUsingBlock: -valueForKey: "
     "-valueForKeyPath: -fileSize -fileType -writeToFile:atomically: -encodeWithCoder: "
     "-copyWithZone: -mutableCopyWithZone:"},
    {"NSMutableDictionary", "NSDictionary",
     "+dictionaryWithCapacity: -setObject:forKey: -setObject:forKeyedSubscript: -setValue:forKey: "
     "-removeObjectForKey: -removeObjectsForKeys: -removeAllObjects -addEntriesFromDictionary: "
     "-setDictionary:"},
    {"NSSet", "NSObject",
     "+set +setWithObject: +setWithArray: -isEqual: -hash -description -descriptionWithLocale: "
     "-count -member: -anyObject -allObjects -containsObject: -isEqualToSet: -objectEnumerator "
     "-valueForKey:"},
    {"NSMutableSet", "NSSet",
     "-addObject: -addObjectsFromArray: -removeObject: -removeAllObjects -unionSet: -minusSet: "
     "-intersectSet:"},
    {"NSCountedSet", "NSMutableSet", "-countForObject:"},
    {"NSOrderedSet", "NSObject",
     "-isEqual: -hash -description -count -objectAtIndex: -firstObject -lastObject -array -set"},
    {"NSMutableOrderedSet", "NSOrderedSet", "-addObject: -insertObject:atIndex: -removeObject:"},
    {"NSIndexSet", "NSObject", "-isEqual: -count -firstIndex -lastIndex -containsIndex:"},
    {"NSMutableIndexSet", "NSIndexSet", "-addIndex: -removeIndex:"},
    {"NSIndexPath", "NSObject",
     "+indexPathForRow:inSection: +indexPathForItem:inSection: -isEqual: -hash -description "
     "-compare: -length -row -item -section"},
    {"NSData", "NSObject",
     "+data +dataWithBytes:length: +dataWithContentsOfFile: +dataWithContentsOfURL: -isEqual: "
     "-hash -description -length -bytes -isEqualToData: -subdataWithRange: -getBytes:length: "
     "-base64Encoding -initWithBase64Encoding: -base64EncodedStringWithOptions: "
     "-base64EncodedDataWithOptions: -initWithBase64EncodedString:options: "
     "-writeToFile:atomically:"},
    {"NSMutableData", "NSData", "-appendData: -appendBytes:length: -mutableBytes -setLength:"},
    {"NSValue", "NSObject",
     "+valueWithPointer: +valueWithRange: +valueWithCGPoint: +valueWithCGRect: +valueWithCGSize: "
     "-isEqual: -hash -description -getValue: -objCType -pointerValue -rangeValue -CGPointValue "
     "-CGRectValue -CGSizeValue"},
    {"NSNumber", "NSValue",
     "+numberWithBool: +numberWithInt: +numberWithInteger: +numberWithFloat: +numberWithDouble: "
     "-isEqual: -hash -description -descriptionWithLocale: -compare: -isEqualToNumber: "
     "-stringValue -boolValue -intValue -integerValue -longLongValue -unsignedIntegerValue "
     "-floatValue -doubleValue -decimalValue"},
    {"NSDecimalNumber", "NSNumber",
     "+zero +one +decimalNumberWithString: -decimalNumberByAdding: -decimalNumberBySubtracting:"},
    {"NSNull", "NSObject", "+null -description -valueForKey: -encodeWithCoder: -copyWithZone:"},
    {"NSDate", "NSObject",
     "+date +now +distantPast +distantFuture +dateWithTimeIntervalSince1970: "
     "+dateWithTimeIntervalSinceNow: -isEqual: -hash -description -descriptionWithLocale: "
     "-compare: -isEqualToDate: -earlierDate: -laterDate: -timeIntervalSince1970 "
     "-timeIntervalSinceNow -timeIntervalSinceDate: -dateByAddingTimeInterval:"},
    {"NSCalendar", "NSObject",
     "+currentCalendar -components:fromDate: -dateFromComponents: -isDateInToday: "
     "-startOfDayForDate:"},
    {"NSLocale", "NSObject",
     "+currentLocale +preferredLanguages -localeIdentifier -languageCode -countryCode "
     "-objectForKey:"},
    {"NSTimeZone", "NSObject",
     "+localTimeZone +systemTimeZone +defaultTimeZone -name -secondsFromGMT"},
    {"NSCharacterSet", "NSObject",
     "+whitespaceCharacterSet +newlineCharacterSet +URLQueryAllowedCharacterSet "
     "-characterIsMember: -invertedSet"},
    {"NSMutableCharacterSet", "NSCharacterSet",
     "-addCharactersInString: -removeCharactersInString:"},
    {"NSFormatter", "NSObject", "-stringForObjectValue:"},
    {"NSDateFormatter", "NSFormatter",
     "-init -stringFromDate: -dateFromString: -dateFormat -setDateFormat: -setLocale: "
     "-setTimeZone:"},
    {"NSNumberFormatter", "NSFormatter", "-stringFromNumber: -numberFromString:"},
    {"NSURL", "NSObject",
     "+URLWithString: +URLWithString:relativeToURL: +fileURLWithPath: -isEqual: -hash -description "
     "-initWithString: -absoluteString -scheme -host -port -path -query -fragment -pathComponents "
     "-lastPathComponent -pathExtension -isFileURL -URLByAppendingPathComponent:"},
    {"NSURLComponents", "NSObject", "-URL -queryItems -setQueryItems:"},
    {"NSURLRequest", "NSObject",
     "+requestWithURL: +allowsAnyHTTPSCertificateForHost: -isEqual: -hash -description "
     "-initWithURL: -URL -HTTPMethod -HTTPBody -allHTTPHeaderFields -valueForHTTPHeaderField: "
     "-timeoutInterval"},
    {"NSMutableURLRequest", "NSURLRequest",
     "-setURL: -setHTTPMethod: -setHTTPBody: -setValue:forHTTPHeaderField: "
     "-addValue:forHTTPHeaderField: -setAllHTTPHeaderFields: -setTimeoutInterval:"},
    {"NSURLResponse", "NSObject", "-URL -MIMEType -expectedContentLength -suggestedFilename"},
    {"NSHTTPURLResponse", "NSURLResponse",
     "-statusCode -allHeaderFields -valueForHTTPHeaderField:"},
    {"NSURLConnection", "NSObject",
     "+connectionWithRequest:delegate: +sendSynchronousRequest:returningResponse:error: "
     "+sendAsynchronousRequest:queue:completionHandler: -initWithRequest:delegate: -start -cancel"},
    {"NSURLSession", "NSObject",
     "+sharedSession +sessionWithConfiguration: +sessionWithConfiguration:delegate:delegateQueue: "
     "-dataTaskWithRequest: -dataTaskWithRequest:completionHandler: -dataTaskWithURL: "
     "-dataTaskWithURL:completionHandler: -configuration -delegate"},
    {"NSURLSessionConfiguration", "NSObject",
     "+defaultSessionConfiguration +ephemeralSessionConfiguration -protocolClasses"},
    {"NSURLSessionTask", "NSObject",
     "-resume -suspend -cancel -state -response -originalRequest -currentRequest -delegate "
     "-progress"},
    {"NSURLSessionDataTask", "NSURLSessionTask", ""},
    {"NSURLSessionUploadTask", "NSURLSessionDataTask", ""},
    {"NSURLSessionDownloadTask", "NSURLSessionTask", ""},
    {"NSError", "NSObject",
     "+errorWithDomain:code:userInfo: -isEqual: -hash -description -domain -code -userInfo "
     "-localizedDescription -localizedFailureReason -underlyingErrors"},
    {"NSException", "NSObject",
     "+raise:format: +exceptionWithName:reason:userInfo: -description -raise -name -reason "
     "-userInfo -callStackSymbols"},
    {"NSBundle", "NSObject",
     "+mainBundle +bundleForClass: +bundleWithPath: -bundleIdentifier -bundlePath -infoDictionary "
     "-objectForInfoDictionaryKey: -localizedStringForKey:value:table: -pathForResource:ofType: "
     "-loadNibNamed:owner:options:"},
    {"NSUserDefaults", "NSObject",
     "+standardUserDefaults -objectForKey: -setObject:forKey: -removeObjectForKey: -stringForKey: "
     "-boolForKey: -integerForKey: -synchronize"},
    {"NSFileManager", "NSObject",
     "+defaultManager -fileExistsAtPath: -removeItemAtPath:error: "
     "-contentsOfDirectoryAtPath:error: -temporaryDirectory"},
    {"NSNotification", "NSObject", "-name -object -userInfo"},
    {"NSNotificationCenter", "NSObject",
     "+defaultCenter -addObserver:selector:name:object: "
     "-addObserverForName:object:queue:usingBlock: -removeObserver: -removeObserver:name:object: "
     "-postNotification: -postNotificationName:object: -postNotificationName:object:userInfo:"},
    {"NSTimer", "NSObject",
     "+scheduledTimerWithTimeInterval:target:selector:userInfo:repeats: "
     "+timerWithTimeInterval:target:selector:userInfo:repeats: "
     "+scheduledTimerWithTimeInterval:repeats:block: +timerWithTimeInterval:repeats:block: -fire "
     "-invalidate -isValid"},
    {"NSThread", "NSObject",
     "+currentThread +mainThread +isMainThread +callStackSymbols +detachNewThreadWithBlock: -start "
     "-main -cancel -name"},
    {"NSRunLoop", "NSObject",
     "+currentRunLoop +mainRunLoop -run -runUntilDate: -addTimer:forMode: -performBlock:"},
    {"NSOperation", "NSObject",
     "-start -main -cancel -name -isFinished -isExecuting -completionBlock"},
    {"NSBlockOperation", "NSOperation", ""},
    {"NSOperationQueue", "NSObject",
     "+mainQueue +currentQueue -addOperation: -addOperationWithBlock: -cancelAllOperations"},
    {"NSInvocation", "NSObject",
     "+invocationWithMethodSignature: -invoke -invokeWithTarget: -selector -target"},
    {"NSCache", "NSObject",
     "-objectForKey: -setObject:forKey: -removeObjectForKey: -removeAllObjects"},
    {"NSUUID", "NSObject", "+UUID -isEqual: -hash -description -UUIDString -compare:"},
    {"NSProcessInfo", "NSObject", "+processInfo -environment -arguments -operatingSystemVersion"},
    {"NSJSONSerialization", "NSObject",
     "+JSONObjectWithData:options:error: +dataWithJSONObject:options:error: +isValidJSONObject:"},
    {"NSCoder", "NSObject", "-encodeObject:forKey: -decodeObjectForKey:"},
    {"NSKeyedArchiver", "NSCoder", "+archivedDataWithRootObject:"},
    {"NSKeyedUnarchiver", "NSCoder", "+unarchiveObjectWithData:"},
    {"NSStream", "NSObject", "-open -close"},
    {"NSInputStream", "NSStream", "-read:maxLength:"},
    {"NSOutputStream", "NSStream", "-write:maxLength:"},
    {"NSManagedObject", "NSObject",
     "+entity +fetchRequest -entity -objectID -managedObjectContext -awakeFromInsert "
     "-awakeFromFetch"},
    {"NSLayoutConstraint", "NSObject",
     "+activateConstraints: -description -constant -setConstant: -isActive -setActive: "
     "-identifier"},
    {"NSParagraphStyle", "NSObject", ""},
    {"NSMutableParagraphStyle", "NSParagraphStyle", ""},
    {"UIResponder", "NSObject",
     "-nextResponder -becomeFirstResponder -resignFirstResponder -canBecomeFirstResponder "
     "-isFirstResponder -touchesBegan:withEvent: -touchesMoved:withEvent: -touchesEnded:withEvent: "
     "-touchesCancelled:withEvent: -motionBegan:withEvent: -motionEnded:withEvent: "
     "-motionCancelled:withEvent: -canPerformAction:withSender: -remoteControlReceivedWithEvent: "
     "-inputView -inputAccessoryView -keyCommands -undoManager"},
    {"UIApplication", "UIResponder",
     "+sharedApplication -delegate -setDelegate: -sendEvent: -sendAction:to:from:forEvent: "
     "-openURL: -openURL:options:completionHandler: -canOpenURL: -keyWindow -windows "
     "-applicationState -statusBarFrame -statusBarOrientation -registerForRemoteNotifications "
     "-setApplicationIconBadgeNumber:"},
    {"UIScene", "UIResponder", "-delegate -session"},
    {"UIWindowScene", "UIScene", "-windows -keyWindow"},
    {"UIView", "UIResponder",
     "+layerClass +appearance +animateWithDuration:animations: "
     "+animateWithDuration:animations:completion: +performWithoutAnimation: -init -initWithFrame: "
     "-initWithCoder: -description -frame -setFrame: -bounds -setBounds: -center -setCenter: "
     "-transform -setTransform: -layer -tag -setTag: -alpha -setAlpha: -isHidden -setHidden: "
     "-backgroundColor -setBackgroundColor: -tintColor -setTintColor: -clipsToBounds "
     "-setClipsToBounds: -contentMode -setContentMode: -isUserInteractionEnabled "
     "-setUserInteractionEnabled: -superview -subviews -window -addSubview: "
     "-insertSubview:atIndex: -removeFromSuperview -bringSubviewToFront: -viewWithTag: "
     "-isDescendantOfView: -layoutSubviews -setNeedsLayout -layoutIfNeeded -setNeedsDisplay "
     "-drawRect: -sizeThatFits: -sizeToFit -intrinsicContentSize -updateConstraints "
     "-addConstraint: -addConstraints: -hitTest:withEvent: -pointInside:withEvent: "
     "-willMoveToSuperview: -didMoveToSuperview -willMoveToWindow: -didMoveToWindow "
     "-didAddSubview: -addGestureRecognizer: -gestureRecognizerShouldBegin: -safeAreaInsets "
     "-layoutMargins -maskView -setMaskView: -endEditing: -traitCollection "
     "-traitCollectionDidChange: -accessibilityIdentifier -setAccessibilityIdentifier:"},
    {"UIWindow", "UIView",
     "-sendEvent: -makeKeyAndVisible -makeKeyWindow -becomeKeyWindow -isKeyWindow "
     "-rootViewController -setRootViewController: -windowLevel -screen"},
    {"UIControl", "UIView",
     "-addTarget:action:forControlEvents: -removeTarget:action:forControlEvents: "
     "-sendAction:to:forEvent: -sendActionsForControlEvents: -isEnabled -setEnabled: -isSelected "
     "-setSelected: -isHighlighted -setHighlighted: -state -beginTrackingWithTouch:withEvent:"},
    {"UIButton", "UIControl",
     "+buttonWithType: -setTitle:forState: -setTitleColor:forState: -setImage:forState: "
     "-setBackgroundImage:forState: -titleLabel -imageView -currentTitle"},
    {"UITextField", "UIControl",
     "-text -setText: -font -setFont: -placeholder -setPlaceholder: -delegate -setDelegate: "
     "-deleteBackward -textRectForBounds:"},
    {"UISwitch", "UIControl", "-isOn -setOn: -setOn:animated:"},
    {"UISlider", "UIControl", "-value -setValue:"},
    {"UISegmentedControl", "UIControl", "-selectedSegmentIndex"},
    {"UIPageControl", "UIControl", "-currentPage"},
    {"UIDatePicker", "UIControl", "-date"},
    {"UIRefreshControl", "UIControl", "-beginRefreshing -endRefreshing"},
    {"UILabel", "UIView",
     "-text -setText: -attributedText -setAttributedText: -font -setFont: -textColor "
     "-setTextColor: -drawTextInRect:"},
    {"UIImageView", "UIView", "-initWithImage: -image -setImage: -startAnimating -stopAnimating"},
    {"UIScrollView", "UIView",
     "-contentOffset -setContentOffset: -setContentOffset:animated: -contentSize -setContentSize: "
     "-contentInset -setContentInset: -delegate -setDelegate: -refreshControl -setRefreshControl: "
     "-touchesShouldCancelInContentView:"},
    {"UITableView", "UIScrollView",
     "-initWithFrame:style: -reloadData -dataSource -setDataSource: -cellForRowAtIndexPath: "
     "-dequeueReusableCellWithIdentifier: -visibleCells"},
    {"UICollectionView", "UIScrollView",
     "-reloadData -dataSource -setDataSource: -cellForItemAtIndexPath: -visibleCells"},
    {"UITextView", "UIScrollView",
     "-text -setText: -font -setFont: -attributedText -setAttributedText:"},
    {"UITableViewCell", "UIView",
     "-initWithStyle:reuseIdentifier: -prepareForReuse -reuseIdentifier -contentView "
     "-setSelected:animated:"},
    {"UITableViewHeaderFooterView", "UIView", "-prepareForReuse"},
    {"UICollectionReusableView", "UIView", "-prepareForReuse -reuseIdentifier"},
    {"UICollectionViewCell", "UICollectionReusableView", "-contentView"},
    {"UINavigationBar", "UIView",
     "-items -topItem -setBarTintColor: -setBackgroundImage:forBarMetrics:"},
    {"UITabBar", "UIView", "-items -selectedItem"},
    {"UIToolbar", "UIView", "-items"},
    {"UISearchBar", "UIView", "-text -searchTextField"},
    {"UIStackView", "UIView", "-arrangedSubviews -addArrangedSubview:"},
    {"UIPickerView", "UIView", ""},
    {"UIProgressView", "UIView", "-progress -setProgress:"},
    {"UIActivityIndicatorView", "UIView", "-startAnimating -stopAnimating"},
    {"UIVisualEffectView", "UIView", ""},
    {"UIAlertView", "UIView", "-show"},
    {"UIActionSheet", "UIView", "-showInView:"},
    {"UIWebView", "UIView", "-loadRequest: -setDelegate:"},
    {"WKWebView", "UIView",
     "+handlesURLScheme: -loadRequest: -evaluateJavaScript:completionHandler: "
     "-setNavigationDelegate: -URL"},
    {"MKMapView", "UIView", "-region -setRegion:animated:"},
    {"UIViewController", "UIResponder",
     "-init -initWithNibName:bundle: -initWithCoder: -view -setView: -loadView -isViewLoaded "
     "-viewIfLoaded -viewDidLoad -viewWillAppear: -viewDidAppear: -viewWillDisappear: "
     "-viewDidDisappear: -viewWillLayoutSubviews -viewDidLayoutSubviews -didReceiveMemoryWarning "
     "-title -setTitle: -navigationItem -navigationController -tabBarController "
     "-parentViewController -childViewControllers -addChildViewController: "
     "-presentedViewController -presentingViewController "
     "-presentViewController:animated:completion: -dismissViewControllerAnimated:completion: "
     "-modalPresentationStyle -setModalPresentationStyle: -prepareForSegue:sender: "
     "-shouldAutorotate -shouldAutorotateToInterfaceOrientation: -supportedInterfaceOrientations "
     "-preferredInterfaceOrientationForPresentation -preferredStatusBarStyle "
     "-prefersStatusBarHidden -childViewControllerForStatusBarStyle "
     "-childViewControllerForStatusBarHidden -prefersHomeIndicatorAutoHidden "
     "-viewWillTransitionToSize:withTransitionCoordinator: -traitCollectionDidChange:"},
    {"UINavigationController", "UIViewController",
     "-initWithRootViewController: -pushViewController:animated: -popViewControllerAnimated: "
     "-popToRootViewControllerAnimated: -viewControllers -topViewController -visibleViewController "
     "-navigationBar -navigationBar:shouldPopItem:"},
    {"UITabBarController", "UIViewController",
     "-viewControllers -selectedIndex -setSelectedIndex: -selectedViewController -tabBar"},
    {"UITableViewController", "UIViewController", "-tableView"},
    {"UICollectionViewController", "UIViewController", "-collectionView"},
    {"UISplitViewController", "UIViewController", "-viewControllers"},
    {"UIPageViewController", "UIViewController", "-viewControllers"},
    {"UIAlertController", "UIViewController",
     "+alertControllerWithTitle:message:preferredStyle: -addAction:"},
    {"UIActivityViewController", "UIViewController", ""},
    {"UISearchController", "UIViewController", "-searchBar"},
    {"UIImagePickerController", "UINavigationController", ""},
    {"SFSafariViewController", "UIViewController", ""},
    {"AVPlayerViewController", "UIViewController", ""},
    {"UIBarItem", "NSObject", "-title -image -isEnabled -setEnabled: -tag"},
    {"UIBarButtonItem", "UIBarItem", "-target -action -customView"},
    {"UITabBarItem", "UIBarItem", "-badgeValue -setBadgeValue:"},
    {"UINavigationItem", "NSObject",
     "-title -setTitle: -backBarButtonItem -setLeftBarButtonItem: -setRightBarButtonItem: "
     "-setLeftBarButtonItems: -setRightBarButtonItems:"},
    {"UIGestureRecognizer", "NSObject",
     "-initWithTarget:action: -addTarget:action: -state -setState: -view -name -locationInView: "
     "-reset"},
    {"UITapGestureRecognizer", "UIGestureRecognizer", ""},
    {"UIPanGestureRecognizer", "UIGestureRecognizer", "-translationInView: -velocityInView:"},
    {"UIScreenEdgePanGestureRecognizer", "UIPanGestureRecognizer", ""},
    {"UIPinchGestureRecognizer", "UIGestureRecognizer", ""},
    {"UIRotationGestureRecognizer", "UIGestureRecognizer", ""},
    {"UISwipeGestureRecognizer", "UIGestureRecognizer", ""},
    {"UILongPressGestureRecognizer", "UIGestureRecognizer", ""},
    {"UIEvent", "NSObject", "-type -timestamp -allTouches"},
    {"UITouch", "NSObject", "-phase -view -window -timestamp -locationInView:"},
    {"UIColor", "NSObject",
     "+colorWithRed:green:blue:alpha: +colorWithWhite:alpha: +colorWithCGColor: +colorNamed: "
     "+blackColor +whiteColor +clearColor +grayColor +redColor +greenColor +blueColor +labelColor "
     "+linkColor +separatorColor +tintColor +systemBlueColor +systemBackgroundColor -isEqual: "
     "-hash -description -CGColor -colorWithAlphaComponent: -getRed:green:blue:alpha:"},
    {"UIImage", "NSObject",
     "+imageNamed: +imageWithData: +imageWithContentsOfFile: +imageWithCGImage: +systemImageNamed: "
     "-isEqual: -initWithData: -initWithContentsOfFile: -size -scale -CGImage -images "
     "-imageOrientation -drawInRect: -imageWithRenderingMode: -imageWithTintColor: "
     "-resizableImageWithCapInsets:"},
    {"UIFont", "NSObject",
     "+systemFontOfSize: +boldSystemFontOfSize: +italicSystemFontOfSize: +systemFontOfSize:weight: "
     "+fontWithName:size: +preferredFontForTextStyle: -fontName -pointSize -lineHeight"},
    {"UIDevice", "NSObject",
     "+currentDevice -name -model -systemName -systemVersion -orientation -identifierForVendor "
     "-userInterfaceIdiom"},
    {"UIScreen", "NSObject", "+mainScreen -bounds -scale -nativeBounds"},
    {"UIPasteboard", "NSObject", "+generalPasteboard -string -setString:"},
    {"UICollectionViewLayout", "NSObject", "-prepareLayout -invalidateLayout"},
    {"UICollectionViewFlowLayout", "UICollectionViewLayout", ""},
    {"CALayer", "NSObject",
     "+layer -frame -setFrame: -bounds -setBounds: -position -setPosition: -contents -setContents: "
     "-borderColor -setBorderColor: -cornerRadius -setCornerRadius: -addSublayer: "
     "-addAnimation:forKey: -removeAllAnimations -layoutSublayers -setNeedsDisplay -setNeedsLayout "
     "-display -actionForKey:"},
    {"CAShapeLayer", "CALayer", "-path"},
    {"CAGradientLayer", "CALayer", "-colors"},
    {"CATextLayer", "CALayer", ""},
    {"CAAnimation", "NSObject", "+animation -delegate -setDelegate: -duration"},
    {"CAPropertyAnimation", "CAAnimation", "-keyPath"},
    {"CABasicAnimation", "CAPropertyAnimation", ""},
    {"CAKeyframeAnimation", "CAPropertyAnimation", ""},
    {"CLLocation", "NSObject", "-description -coordinate -distanceFromLocation:"},
    {"CLLocationManager", "NSObject",
     "+authorizationStatus -setDelegate: -location -startUpdatingLocation"},
    {"UNUserNotificationCenter", "NSObject", "+currentNotificationCenter -delegate -setDelegate:"},
    {"NSResponder", "NSObject",
     "-nextResponder -acceptsFirstResponder -becomeFirstResponder -keyDown: -keyUp: -mouseDown: "
     "-mouseUp: -scrollWheel: -performKeyEquivalent:"},
    {"NSApplication", "NSResponder",
     "+sharedApplication -run -terminate: -sendEvent: -sendAction:to:from: -reportException: "
     "-delegate -setDelegate:"},
    {"NSWindow", "NSResponder",
     "-sendEvent: -frame -contentView -canBecomeKeyWindow -canBecomeMainWindow "
     "-makeKeyAndOrderFront: -close"},
    {"NSPanel", "NSWindow", ""},
    {"NSView", "NSResponder",
     "-initWithFrame: -frame -setFrame: -bounds -superview -subviews -window -addSubview: "
     "-removeFromSuperview -drawRect: -layout -isFlipped -hitTest: -viewDidMoveToWindow "
     "-clipsToBounds -setClipsToBounds:"},
    {"NSControl", "NSView",
     "-stringValue -setStringValue: -isEnabled -setEnabled: -sendAction:to:"},
    {"NSButton", "NSControl", "-title -state"},
    {"NSTextField", "NSControl", ""},
    {"NSImageView", "NSControl", "-image -setImage:"},
    {"NSTableView", "NSControl", "-reloadData"},
    {"NSScrollView", "NSView", ""},
    {"NSViewController", "NSResponder",
     "-view -loadView -viewDidLoad -viewWillAppear -viewDidAppear"},
    {"NSWindowController", "NSResponder", "-window -windowDidLoad"},
    {"NSColor", "NSObject", "+colorWithCGColor: +colorWithRed:green:blue:alpha: -CGColor"},
    {"NSImage", "NSObject", "+imageNamed: -size"},
    {"NSBezierPath", "NSObject", "-CGPath"},
};

static const struct system_class *find(const char *name) {
    for (size_t index = 0; index < COUNT_OF(classes); index++)
        if (same(classes[index].name, name))
            return &classes[index];
    return NULL;
}

void list_system_selectors(struct table *selectors) {
    for (size_t index = 0; index < COUNT_OF(classes); index++) {
        string_vector methods = split(classes[index].methods, " ");
        FOR_EACH (method, methods)
            *table_place(selectors, method + 1) = selectors;
    }
}

bool is_known_system_class(const char *name) {
    return find(name);
}

const char *system_superclass(const char *name) {
    const struct system_class *known = find(name);
    if (known)
        return known->superclass;
    const char *stem = after(name, "NSMutable");
    return stem ? format("NS%s", stem) : NULL;
}

const char *system_definer(const char *class_name, enum side side, const char *selector) {
    const char *method = format("%c%s", side == SIDE_CLASS ? '+' : '-', selector);
    const struct system_class *known = find(class_name);
    for (known = known ? known : find("NSObject"); known; known = find(known->superclass))
        if (is_one_of(method, known->methods))
            return known->name;
    return NULL;
}
