<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.itinera.Itinera" path="/org/itinera/Itinera/">
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>"system"</default>
      <summary>Light or dark colours, or those of the desktop</summary>
    </key>
    <key name="tree-type" type="s">
      <choices>
        <choice value="kind"/>
        <choice value="package"/>
      </choices>
      <default>"kind"</default>
      <summary>How the tree of modules is grouped</summary>
    </key>
    <key name="hidden-packages" type="as">
      <default>[]</default>
      <summary>Packages that the tree of modules leaves out</summary>
    </key>
    <key name="grid-size" type="i">
      <range min="5" max="100"/>
      <default>20</default>
      <summary>The distance between grid lines, in pixels at the natural size</summary>
    </key>
    <key name="show-grid" type="b">
      <default>false</default>
      <summary>Whether the canvas shows its grid</summary>
    </key>
    <key name="snap-to-grid" type="b">
      <default>false</default>
      <summary>Whether modules are placed on the grid</summary>
    </key>
    <key name="threads" type="i">
      <range min="0" max="1024"/>
      <default>0</default>
      <summary>Threads for runs; 0 is one for each processor</summary>
    </key>
    <key name="memory-budget" type="i">
      <range min="0" max="16777216"/>
      <default>0</default>
      <summary>Megabytes of results to keep for reuse; 0 is a share of the machine's memory</summary>
    </key>
    <key name="show-resources" type="b">
      <default>true</default>
      <summary>Whether the Resource Panel is shown</summary>
    </key>
    <key name="show-info" type="b">
      <default>true</default>
      <summary>Whether the Component Info pane is shown</summary>
    </key>
    <key name="recent-files" type="aay">
      <default>[]</default>
      <summary>Itineraries that were opened or saved, the latest first</summary>
    </key>
  </schema>
</schemalist>
