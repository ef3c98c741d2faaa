package dev.dibs.internal.requests;

import dev.dibs.Event;
import dev.dibs.Paging;

/** A request for a page of the feed. */
@Op(
    name = "listEvents",
    summary = "Read the feed after a cursor, or after latest",
    routes = "GET /events",
    needs = Op.Needs.READ,
    list = "events",
    example = "{'limit': 10}")
public record FeedRequest(Paging paging) implements Request<Event> {
  /** Over HTTP, the cursor after the newest event. */
  public static final String LATEST = "latest";
}
