<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="hollow" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="hollow.png" width="128" height="64"/>
 <tile id="0" type="ground"/>
 <tile id="1" type="ground"/>
 <tile id="2" type="ground"/>
 <tile id="3" type="ground"/>
 <tile id="4" type="ground"/>
 <tile id="5" type="ground"/>
 <tile id="6" type="ground"/>
 <tile id="7" type="ground"/>
 <tile id="8" type="ledge"/>
 <tile id="9" type="coin"/>
 <tile id="10" type="crate"/>
 <tile id="11" type="stone"/>
 <tile id="12" type="brick"/>
 <tile id="13" type="spikes"/>
 <tile id="14" type="spring"/>
 <tile id="15" type="door"/>
</tileset>
