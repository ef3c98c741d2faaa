package dev.dibs.testkit.contract;

import dev.dibs.testkit.MemoryStore;

class MemoryContractTest extends StoreContract {
  @Override
  protected StoreFixture newFixture() {
    return new MemoryStore()::shared;
  }
}
