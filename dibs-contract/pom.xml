<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.dibs</groupId>
    <artifactId>dibs-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>dibs-contract</artifactId>
  <description>The suite of tests that every store passes.</description>

  <properties>
    <module.name>dev.dibs.testkit.contract</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.dibs</groupId>
      <artifactId>dibs-testkit</artifactId>
    </dependency>
    <!-- Whoever runs the suite brings these two. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
