<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.dibs</groupId>
    <artifactId>dibs-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>dibs-dynamodb</artifactId>
  <description>The DynamoDB store: many instances on one table.</description>

  <properties>
    <module.name>dev.dibs.dynamodb</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.dibs</groupId>
      <artifactId>dibs-core</artifactId>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>dynamodb</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.dibs</groupId>
      <artifactId>dibs-contract</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.dibs</groupId>
      <artifactId>test-servers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>dynamodb-enhanced</artifactId>
      <version>${awssdk.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
