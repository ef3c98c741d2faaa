/**
 * The {@link dev.dibs.Dibs} API over HTTP. {@link dev.dibs.client.DibsClient} makes one.
 *
 * <p>A call is checked and encoded on its caller's thread, and waits in the {@code Dispatcher} as a
 * {@code Job}. Jobs that wait together become one {@code Delivery}, which posts them as a batch and
 * repeats what is unsettled until the deadline. {@code Tries} chooses among the {@code Servers} for
 * each attempt. Lists and the feed are {@code Reads}, which go one to a request.
 */
@NullMarked
package dev.dibs.client;

import org.jspecify.annotations.NullMarked;
