<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="land" tilewidth="32" tileheight="32" tilecount="20" columns="5">
 <image source="../art/land.png" width="160" height="128"/>
 <tile id="1"><properties><property name="corners" type="int" value="1"/></properties></tile>
 <tile id="2"><properties><property name="corners" type="int" value="2"/></properties></tile>
 <tile id="3"><properties><property name="corners" type="int" value="3"/></properties></tile>
 <tile id="4"><properties><property name="corners" type="int" value="4"/></properties></tile>
 <tile id="5"><properties><property name="corners" type="int" value="5"/></properties></tile>
 <tile id="6"><properties><property name="corners" type="int" value="6"/></properties></tile>
 <tile id="7"><properties><property name="corners" type="int" value="7"/></properties></tile>
 <tile id="8"><properties><property name="corners" type="int" value="8"/></properties></tile>
 <tile id="9"><properties><property name="corners" type="int" value="9"/></properties></tile>
 <tile id="10"><properties><property name="corners" type="int" value="10"/></properties></tile>
 <tile id="11"><properties><property name="corners" type="int" value="11"/></properties></tile>
 <tile id="12"><properties><property name="corners" type="int" value="12"/></properties></tile>
 <tile id="13"><properties><property name="corners" type="int" value="13"/></properties></tile>
 <tile id="14"><properties><property name="corners" type="int" value="14"/></properties></tile>
 <tile id="15"><properties><property name="corners" type="int" value="15"/></properties></tile>
 <tile id="16"><properties><property name="corners" type="int" value="15"/></properties></tile>
 <tile id="17"><properties><property name="corners" type="int" value="15"/></properties></tile>
 <tile id="18"><properties><property name="corners" type="int" value="15"/></properties></tile>
 <tile id="19"><properties><property name="corners" type="int" value="15"/></properties></tile>
 <wangsets>
  <wangset name="islands" type="corner" tile="15">
   <wangcolor name="land" color="#69c04c" tile="15" probability="1"/>
   <wangtile tileid="1" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="4" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="5" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="6" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="7" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="8" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="9" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="10" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="11" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="12" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="13" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="14" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="15" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="16" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="17" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="18" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="19" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
