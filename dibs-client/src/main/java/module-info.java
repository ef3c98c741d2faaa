/** The API of Dibs over HTTP. */
@SuppressWarnings("requires-automatic")
module dev.dibs.client {
  requires transitive dev.dibs;
  requires com.fasterxml.jackson.databind;
  requires org.apache.httpcomponents.client5.httpclient5;
  requires org.apache.httpcomponents.core5.httpcore5;
  requires org.slf4j;
  requires static com.google.errorprone.annotations;

  // HttpClient needs it, and has no module-info in which to say so.
  requires jdk.net;

  exports dev.dibs.client;
}
