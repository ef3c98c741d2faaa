/**
 * What the API sits on: an engine in this process, a caller's transaction, or, in the client's
 * module, a server.
 */
@NullMarked
package dev.dibs.internal.backend;

import org.jspecify.annotations.NullMarked;
