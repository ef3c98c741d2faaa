module till {
  requires dev.dibs.client;
}
