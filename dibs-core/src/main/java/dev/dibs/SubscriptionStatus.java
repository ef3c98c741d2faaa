package dev.dibs;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What Dibs keeps of a subscription.
 *
 * @param cursor all events up to it have been handled; null stands for the start of the feed
 * @param savedAt when the cursor was last saved
 */
public record SubscriptionStatus(String name, @Nullable String cursor, Instant savedAt) {}
