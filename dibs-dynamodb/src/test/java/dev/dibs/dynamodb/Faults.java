package dev.dibs.dynamodb;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.dibs.internal.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;

/**
 * Stands between the SDK and moto, for one table, and adds what DynamoDB does and moto does not:
 * rules for keys, tokens, rivals, throttling, lost messages, lagging indexes and half-visible
 * transactions. It sits below the SDK's retries, so those are tested too.
 */
final class Faults implements SdkHttpClient {
  private static final SdkHttpClient NETWORK = Apache5HttpClient.create();
  private static final Set<String> WRITES =
      Set.of("TransactWriteItems", "PutItem", "UpdateItem", "DeleteItem");
  private static final Set<String> READS =
      Set.of("TransactGetItems", "BatchGetItem", "GetItem", "Query");

  enum Fault {
    THROTTLED,
    /** A transaction is cancelled because one of its items is throttled. */
    ITEM_THROTTLED,
    RIVAL,
    /** The request never arrives. */
    LOST_REQUEST,
    /** The request arrives once the caller has given up. */
    LATE_REQUEST,
    LOST_REPLY,
    /** The write is applied and answered with a server error. */
    SERVER_ERROR,
    IN_PROGRESS,
    UNPROCESSED_KEYS,
    HALF_VISIBLE
  }

  record Call(String operation, JsonNode body, HttpExecuteRequest request) {}

  private record Reply(int status, ObjectNode body) {}

  private record Planned(String operation, Fault fault) {}

  final Visibility visibility = new Visibility();
  final List<Call> calls = new CopyOnWriteArrayList<>();

  private final Random random;
  private final Map<String, JsonNode> tokens = new HashMap<>();
  private final List<Planned> planned = new ArrayList<>();
  private final Queue<Call> late = new ArrayDeque<>();
  private double rate;

  Faults(long seed) {
    this.random = new Random(seed);
  }

  /** Makes this share of all requests meet a fault, and indexes lag. */
  synchronized void strikeAtRandom(double share) {
    rate = share;
    visibility.lagIndexes(share > 0);
  }

  /** Makes the next requests of one operation meet these faults, one each. */
  synchronized void plan(String operation, Fault... faults) {
    for (Fault fault : faults) {
      planned.add(new Planned(operation, fault));
    }
  }

  /** Lets the requests that were held back arrive. */
  synchronized void deliverLate() throws IOException {
    while (!late.isEmpty()) {
      apply(late.remove(), false);
    }
  }

  @Override
  public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
    return new ExecutableHttpRequest() {
      @Override
      public HttpExecuteResponse call() throws IOException {
        String target = request.httpRequest().firstMatchingHeader("X-Amz-Target").orElseThrow();
        JsonNode body =
            Json.MAPPER.readTree(request.contentStreamProvider().orElseThrow().newStream());
        Reply reply = answer(new Call(target.substring(target.indexOf('.') + 1), body, request));
        return HttpExecuteResponse.builder()
            .response(SdkHttpResponse.builder().statusCode(reply.status).build())
            .responseBody(
                AbortableInputStream.create(new ByteArrayInputStream(Json.bytes(reply.body))))
            .build();
      }

      @Override
      public void abort() {}
    };
  }

  private Reply answer(Call call) throws IOException {
    calls.add(call);
    if (KeyRules.brokenBy(call.body)) {
      return error(400, "ValidationException");
    }
    Fault fault = draw(call);
    if (fault == null) {
      return apply(call, false);
    }
    return switch (fault) {
      case THROTTLED -> error(400, "ProvisionedThroughputExceededException");
      case ITEM_THROTTLED -> cancelled(call, "ThrottlingError");
      case RIVAL -> rival(call);
      case IN_PROGRESS -> {
        apply(call, false);
        yield error(400, "TransactionInProgressException");
      }
      case SERVER_ERROR -> {
        apply(call, false);
        yield error(500, "InternalServerError");
      }
      case LOST_REQUEST -> throw new IOException("the request was lost");
      case LATE_REQUEST -> {
        synchronized (this) {
          late.add(call);
        }
        throw new IOException("the request timed out");
      }
      case LOST_REPLY -> {
        apply(call, false);
        throw new IOException("the reply was lost");
      }
      case UNPROCESSED_KEYS -> leaveFirstKeyUnread(call, apply(call, false));
      case HALF_VISIBLE -> {
        Reply reply = apply(call, true);
        Pause.atLeast(10);
        visibility.reveal(call.body);
        yield reply;
      }
    };
  }

  private synchronized Fault draw(Call call) throws IOException {
    for (Iterator<Planned> each = planned.iterator(); each.hasNext(); ) {
      Planned next = each.next();
      if (next.operation.equals(call.operation)) {
        each.remove();
        return next.fault;
      }
    }
    if (rate > 0 && random.nextInt(4) == 0) {
      deliverLate();
    }
    List<Fault> possible = possible(call.operation);
    return possible.isEmpty() || random.nextDouble() >= rate
        ? null
        : possible.get(random.nextInt(possible.size()));
  }

  private static List<Fault> possible(String operation) {
    List<Fault> faults = new ArrayList<>();
    if (READS.contains(operation) || WRITES.contains(operation)) {
      faults.addAll(List.of(Fault.THROTTLED, Fault.LOST_REPLY));
    }
    if (WRITES.contains(operation)) {
      faults.addAll(
          List.of(Fault.RIVAL, Fault.LOST_REQUEST, Fault.LATE_REQUEST, Fault.SERVER_ERROR));
    }
    switch (operation) {
      case "TransactWriteItems" ->
          faults.addAll(List.of(Fault.ITEM_THROTTLED, Fault.IN_PROGRESS, Fault.HALF_VISIBLE));
      case "TransactGetItems" -> faults.add(Fault.RIVAL);
      case "BatchGetItem" -> faults.add(Fault.UNPROCESSED_KEYS);
      default -> {}
    }
    return faults;
  }

  private synchronized Reply apply(Call call, boolean halfVisible) throws IOException {
    String token = call.body.path("ClientRequestToken").asText();
    if (tokens.containsKey(token)) {
      return tokens.get(token).equals(call.body)
          ? new Reply(200, Json.MAPPER.createObjectNode())
          : error(400, "IdempotentParameterMismatchException");
    }
    boolean write = WRITES.contains(call.operation);
    if ((write || call.operation.equals("TransactGetItems")) && visibility.meetsHidden(call.body)) {
      return rival(call);
    }
    HttpExecuteResponse response = NETWORK.prepareRequest(call.request).call();
    Reply reply;
    try (InputStream body = response.responseBody().orElseThrow()) {
      JsonNode json = Json.MAPPER.readTree(body.readAllBytes());
      reply =
          new Reply(
              response.httpResponse().statusCode(),
              json instanceof ObjectNode object ? object : Json.MAPPER.createObjectNode());
    }
    if (reply.status == 200 && write) {
      visibility.written(call.operation, call.body, halfVisible);
      if (!token.isEmpty()) {
        tokens.put(token, call.body);
      }
    } else if (reply.status == 200) {
      visibility.distort(call.operation, call.body, reply.body);
    }
    return reply;
  }

  private Reply rival(Call call) {
    return call.operation.startsWith("Transact")
        ? cancelled(call, "TransactionConflict")
        : error(400, "TransactionConflictException");
  }

  private Reply cancelled(Call call, String code) {
    Reply reply = error(400, "TransactionCanceledException");
    ArrayNode reasons = reply.body.putArray("CancellationReasons");
    int actions = call.body.get("TransactItems").size();
    int culprit = random.nextInt(actions);
    for (int i = 0; i < actions; i++) {
      reasons.addObject().put("Code", i == culprit ? code : "None");
    }
    return reply;
  }

  private static Reply leaveFirstKeyUnread(Call call, Reply reply) {
    String table = call.body.get("RequestItems").fieldNames().next();
    JsonNode key = call.body.get("RequestItems").get(table).get("Keys").get(0);
    ((ArrayNode) reply.body.get("Responses").get(table))
        .removeIf(item -> Visibility.address(item).equals(Visibility.address(key)));
    reply.body.putObject("UnprocessedKeys").putObject(table).putArray("Keys").add(key);
    return reply;
  }

  private static Reply error(int status, String type) {
    ObjectNode body = Json.MAPPER.createObjectNode();
    return new Reply(
        status,
        body.put("__type", "com.amazonaws.dynamodb.v20120810#" + type).put("message", type));
  }

  @Override
  public void close() {}
}
