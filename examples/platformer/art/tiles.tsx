<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="48" columns="8">
 <image source="tiles.png" width="128" height="96"/>
 <tile id="0" type="earth"/>
 <tile id="1" type="earth"/>
 <tile id="2" type="earth"/>
 <tile id="3" type="plank"/>
 <tile id="4" type="plank"/>
 <tile id="5" type="plank"/>
 <tile id="6" type="thorns"/>
 <tile id="7" type="mushroom"/>
 <tile id="8" type="earth"/>
 <tile id="9" type="earth"/>
 <tile id="10" type="earth"/>
 <tile id="11" type="acorn">
  <animation>
   <frame tileid="11" duration="400"/>
   <frame tileid="12" duration="400"/>
  </animation>
 </tile>
 <tile id="13" type="flag"/>
 <tile id="14">
  <animation>
   <frame tileid="14" duration="200"/>
   <frame tileid="15" duration="200"/>
  </animation>
 </tile>
</tileset>
