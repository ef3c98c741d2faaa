/** What rules are written against: commands, and the transaction that they decide on. */
@NullMarked
package dev.dibs.internal.rules;

import org.jspecify.annotations.NullMarked;
