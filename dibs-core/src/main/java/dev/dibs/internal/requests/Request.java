package dev.dibs.internal.requests;

/**
 * What a caller asks for: a record with an {@link Op} on it, whose components are the fields.
 *
 * <p>A component that is {@code @Nullable} is optional, and one that is itself a record stands for
 * its own components. A duration {@code hold} is the field {@code holdSeconds}.
 *
 * @param <T> the view that it answers with, or that its list holds
 */
public interface Request<T> {}
