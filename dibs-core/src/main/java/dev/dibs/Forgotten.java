package dev.dibs;

/**
 * How far forgetting a buyer has got.
 *
 * @param orders how many orders this call took the name out of
 * @param more whether others still have it, so that the call must be repeated. Only an action of a
 *     transaction or a batch leaves any, since it does no more than fits one commit
 */
public record Forgotten(long orders, boolean more) {}
