module shop {
  requires dev.dibs;
  requires dev.dibs.embedded;
  requires dev.dibs.postgres;
  requires java.naming;
  requires org.postgresql.jdbc;

  opens shop to
      com.fasterxml.jackson.databind;
}
