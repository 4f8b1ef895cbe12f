<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="tiles.png" width="128" height="32"/>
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
 <tile id="10" type="door"/>
</tileset>
