package dev.dibs.internal.engine;

final class Off {
  static final boolean AHEAD = Boolean.getBoolean("off.ahead");
  static final boolean REPLIES = Boolean.getBoolean("off.replies");
  static final boolean LOCKEDSTEPS = Boolean.getBoolean("off.lockedsteps");
  static final boolean DEFER = Boolean.getBoolean("off.defer");
  static final boolean SHORT = Boolean.getBoolean("off.short");
  static final boolean LATE = Boolean.getBoolean("off.late");
  static final boolean TAKEON = Boolean.getBoolean("off.takeon");

  private Off() {}
}
