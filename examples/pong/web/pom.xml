<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.evenstep.examples</groupId>
  <artifactId>pong-web</artifactId>
  <version>1.0</version>
  <description>Pong in a browser. The page is built into target/site</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <!-- It comes first, so that its woven copies of any library's classes win over the originals. -->
    <dependency>
      <groupId>dev.evenstep.examples</groupId>
      <artifactId>pong</artifactId>
      <version>1.0</version>
    </dependency>
    <dependency>
      <groupId>dev.evenstep</groupId>
      <artifactId>evenstep-web</artifactId>
      <version>0.1.0-SNAPSHOT</version>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-classlib</artifactId>
      <version>0.16.0</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <targetPath>${project.build.directory}/site</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.teavm</groupId>
        <artifactId>teavm-maven-plugin</artifactId>
        <version>0.16.0</version>
        <executions>
          <execution>
            <phase>compile</phase>
            <goals>
              <goal>compile</goal>
              <goal>copy-webassembly-gc-runtime</goal>
            </goals>
            <configuration>
              <mainClass>dev.evenstep.examples.pong.BrowserMain</mainClass>
              <targetType>WEBASSEMBLY_GC</targetType>
              <targetDirectory>${project.build.directory}/site</targetDirectory>
              <targetFileName>pong.wasm</targetFileName>
              <runtimeFileName>pong.wasm-runtime.js</runtimeFileName>
              <optimizationLevel>ADVANCED</optimizationLevel>
              <strict>true</strict>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
    </plugins>
  </build>
</project>
