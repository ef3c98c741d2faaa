package dev.dibs;

/** A part of a bundle: each unit sold also takes {@code quantity} units of the item {@code sku}. */
public record Use(String sku, long quantity) {}
