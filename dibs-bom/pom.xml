<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: importing this must set the versions of Dibs and of nothing else. -->
  <groupId>dev.dibs</groupId>
  <artifactId>dibs-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>The versions of the modules of Dibs.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.dibs</groupId>
        <artifactId>dibs-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.dibs</groupId>
        <artifactId>dibs-embedded</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.dibs</groupId>
        <artifactId>dibs-postgres</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.dibs</groupId>
        <artifactId>dibs-dynamodb</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.dibs</groupId>
        <artifactId>dibs-client</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.dibs</groupId>
        <artifactId>dibs-race</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.dibs</groupId>
        <artifactId>dibs-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.dibs</groupId>
        <artifactId>dibs-server</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.dibs</groupId>
        <artifactId>dibs-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.dibs</groupId>
        <artifactId>dibs-contract</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.2.0</version>
      </plugin>
    </plugins>
  </build>
</project>
