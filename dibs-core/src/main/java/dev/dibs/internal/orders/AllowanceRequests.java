package dev.dibs.internal.orders;

import dev.dibs.BuyerAllowance;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.internal.requests.Listing;
import dev.dibs.internal.requests.Op;
import dev.dibs.internal.rules.Query;

/** The list of a buyer's allowances. */
public final class AllowanceRequests {
  private AllowanceRequests() {}

  @Op(
      name = "listAllowances",
      summary = "List what a buyer has used of per-buyer limits",
      routes = "GET /buyers/{buyer}/allowances",
      list = "allowances",
      example = "{'buyer': 'ann'}")
  public record ListAllowances(String buyer, Paging paging) implements Listing<BuyerAllowance> {
    @Override
    public Query<Page<BuyerAllowance>> query() {
      return AllowanceList.of(buyer, paging);
    }
  }
}
