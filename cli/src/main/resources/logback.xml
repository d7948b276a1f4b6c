<!-- Libraries say nothing. The server sets up its own logging when it starts. -->
<configuration>
  <root level="OFF"/>
</configuration>
