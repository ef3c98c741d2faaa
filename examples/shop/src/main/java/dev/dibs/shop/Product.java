package dev.dibs.shop;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** A row of the shop's own catalogue. */
@Entity
class Product {
  @Id String sku = "";
  String name = "";

  /** Written by the mirror in application.properties, so JPA must not write an old figure back. */
  @Column(updatable = false)
  long stock;

  record View(String sku, String name, long stock) {}

  Product() {}

  Product(String sku, String name) {
    this.sku = sku;
    this.name = name;
  }

  View view() {
    return new View(sku, name, stock);
  }
}
