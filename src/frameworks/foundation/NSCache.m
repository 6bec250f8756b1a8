// Replaces GNUstep's NSCache, which keeps to its limits only for objects that adopt
// NSDiscardableContent, and never takes a removed object's cost off the total. This one evicts what
// was used longest ago.
#include "frameworks/foundation/seam.h"

@interface QuinceCacheEntry : NSObject {
  @public
    id key, object;
    NSUInteger cost;
    QuinceCacheEntry *older, *newer; // Not owned.
}
@end

@implementation QuinceCacheEntry

- (void)dealloc {
    [key release];
    [object release];
    [super dealloc];
}

@end

static bool is_discardable(id object) {
    return [object conformsToProtocol:@protocol(NSDiscardableContent)];
}

// Locking: @synchronized on `entries` guards the table, the list and the total. Only a key's -hash
// and -isEqual: run under it. The delegate is told, and objects are released, afterwards.
@implementation NSCache {
    NSMapTable *entries;
    QuinceCacheEntry *oldest, *newest;
    NSUInteger total_cost;
    _Atomic NSUInteger count_limit, cost_limit;
    _Atomic BOOL keeps_discarded;
    id weak_delegate;
    NSString *name;
}

static void unlink_entry(NSCache *cache, QuinceCacheEntry *entry) {
    *(entry->older ? &entry->older->newer : &cache->oldest) = entry->newer;
    *(entry->newer ? &entry->newer->older : &cache->newest) = entry->older;
}

static void link_as_newest(NSCache *cache, QuinceCacheEntry *entry) {
    entry->older = cache->newest;
    entry->newer = nil;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = entry;
    cache->newest = entry;
}

static void take_out(NSCache *cache, QuinceCacheEntry *entry, NSMutableArray *removed) {
    if (!entry)
        return;
    [removed addObject:entry];
    unlink_entry(cache, entry);
    cache->total_cost -= entry->cost;
    [cache->entries removeObjectForKey:entry->key];
}

static bool is_over_a_limit(NSCache *cache) {
    NSUInteger count = cache->count_limit, cost = cache->cost_limit;
    return (count && cache->entries.count > count) || (cost && cache->total_cost > cost);
}

// Makes a change under the lock, evicts what then exceeds a limit, and disposes of all that went.
static void change(NSCache *cache, NS_NOESCAPE void (^edit)(NSMutableArray *removed)) {
    __attribute__((cleanup(release_variable))) id removed = [NSMutableArray new];
    @synchronized(cache->entries) {
        if (edit)
            edit(removed);
        while (is_over_a_limit(cache))
            take_out(cache, cache->oldest, removed);
    }
    for (QuinceCacheEntry *entry in removed) {
        id delegate = objc_loadWeak(&cache->weak_delegate);
        if ([delegate respondsToSelector:@selector(cache:willEvictObject:)])
            [delegate cache:cache willEvictObject:entry->object];
        if (is_discardable(entry->object))
            [entry->object discardContentIfPossible];
    }
}

- (instancetype)init {
    self = [super init];
    if (self)
        entries = [[NSMapTable alloc] initWithKeyOptions:NSPointerFunctionsStrongMemory
                                            valueOptions:NSPointerFunctionsStrongMemory
                                                capacity:0];
    return self;
}

- (void)dealloc {
    objc_destroyWeak(&weak_delegate);
    [entries release];
    [name release];
    [super dealloc];
}

- (id)objectForKey:(id)key {
    if (!key)
        return nil;
    id object;
    @synchronized(entries) {
        QuinceCacheEntry *entry = [entries objectForKey:key];
        if (!entry)
            return nil;
        unlink_entry(self, entry);
        link_as_newest(self, entry);
        object = [[entry->object retain] autorelease];
    }
    if (keeps_discarded || !is_discardable(object) || ![object isContentDiscarded])
        return object;
    change(self, ^(NSMutableArray *removed) {
        QuinceCacheEntry *entry = [entries objectForKey:key];
        if (entry && entry->object == object)
            take_out(self, entry, removed);
    });
    return nil;
}

- (void)setObject:(id)object forKey:(id)key {
    [self setObject:object forKey:key cost:0];
}

- (void)setObject:(id)object forKey:(id)key cost:(NSUInteger)cost {
    if (!object)
        raise_formatted(NSInvalidArgumentException,
                        @"-[NSCache %s]: attempt to insert nil value (key: %@)", sel_getName(_cmd),
                        key);
    if (!key)
        return;
    change(self, ^(NSMutableArray *removed) {
        QuinceCacheEntry *entry = [entries objectForKey:key];
        if (entry && entry->object == object) {
            unlink_entry(self, entry);
            total_cost -= entry->cost;
        } else {
            take_out(self, entry, removed);
            entry = [QuinceCacheEntry new];
            entry->key = [key retain];
            entry->object = [object retain];
            [entries setObject:entry forKey:key];
            [entry release];
        }
        entry->cost = cost;
        total_cost += cost;
        link_as_newest(self, entry);
    });
}

- (void)removeObjectForKey:(id)key {
    if (key)
        change(self, ^(NSMutableArray *removed) {
            take_out(self, [entries objectForKey:key], removed);
        });
}

- (void)removeAllObjects {
    change(self, ^(NSMutableArray *removed) {
        while (oldest)
            take_out(self, oldest, removed);
    });
}

- (NSUInteger)countLimit {
    return count_limit;
}

- (void)setCountLimit:(NSUInteger)limit {
    count_limit = limit;
    change(self, nil);
}

- (NSUInteger)totalCostLimit {
    return cost_limit;
}

- (void)setTotalCostLimit:(NSUInteger)limit {
    cost_limit = limit;
    change(self, nil);
}

- (BOOL)evictsObjectsWithDiscardedContent {
    return !keeps_discarded;
}

- (void)setEvictsObjectsWithDiscardedContent:(BOOL)evicts {
    keeps_discarded = !evicts;
}

- (id)delegate {
    return objc_loadWeak(&weak_delegate);
}

- (void)setDelegate:(id)delegate {
    objc_storeWeak(&weak_delegate, delegate);
}

- (NSString *)name {
    @synchronized(entries) {
        return [[name retain] autorelease] ?: @"";
    }
}

- (void)setName:(NSString *)given {
    NSString *copy = [given copy];
    @synchronized(entries) {
        [name autorelease];
        name = copy;
    }
}

@end
