package dev.dibs;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An item's stock and settings.
 *
 * @param onHand what is on the shelf
 * @param held what is in carts
 * @param committed what is bought but not shipped
 * @param sold all that was confirmed, less refunds and returns
 * @param available what can be ordered now
 * @param shortfall how many promised units are missing
 * @param mark what {@link Count#atMark} rests on; it holds until the item's next count
 * @param etag a tag of this version, for {@link Calls#ifMatch}
 */
public record Item(
    String sku,
    long onHand,
    long held,
    long committed,
    long sold,
    long available,
    long shortfall,
    long mark,
    long version,
    String etag,
    long safetyStock,
    long backorderLimit,
    @Nullable Long lowStockAt,
    @Nullable Long perBuyerLimit,
    @Nullable String limitGroup,
    boolean paused,
    @Nullable Instant opensAt,
    @Nullable Instant closesAt) {}
