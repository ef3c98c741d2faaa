/**
 * Operations as data. Each operation and list is one record in its subject's package: a {@link
 * dev.dibs.internal.requests.Request} with an {@link dev.dibs.internal.requests.Op} on it. {@link
 * dev.dibs.internal.requests.Operation} derives the rest from that record: its fields, and a codec
 * that goes both ways. The server's routes, OpenAPI, actions in JSON and the remote client use
 * nothing else. A call in the same process only makes the record and asks it for its command.
 */
@NullMarked
package dev.dibs.internal.requests;

import org.jspecify.annotations.NullMarked;
