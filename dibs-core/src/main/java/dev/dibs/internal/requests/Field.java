package dev.dibs.internal.requests;

/**
 * One field of one request.
 *
 * @param slot where {@link Arguments} keep its value
 */
public record Field<T>(String name, Type<T> type, boolean required, int slot) {}
