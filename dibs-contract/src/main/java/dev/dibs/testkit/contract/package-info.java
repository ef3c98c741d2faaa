/**
 * The tests that every store must pass. Extend {@link dev.dibs.testkit.contract.StoreContract} to
 * run them; that takes JUnit Jupiter and AssertJ on the test class path.
 */
@NullMarked
package dev.dibs.testkit.contract;

import org.jspecify.annotations.NullMarked;
