/**
 * What a subject declares about its entries, so that the engine, audits and backups need not know
 * the subject.
 */
@NullMarked
package dev.dibs.internal.kinds;

import org.jspecify.annotations.NullMarked;
