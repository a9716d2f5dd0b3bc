<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="520" columns="26">
 <image source="../art/tiles.png" width="416" height="320"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="plank"/>
 <tile id="21" type="thorns"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="solid"/>
 <tile id="35" type="solid"/>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="solid"/>
 <tile id="41" type="solid"/>
 <tile id="42" type="solid"/>
 <tile id="43" type="solid"/>
 <tile id="44" type="solid"/>
 <tile id="45" type="plank"/>
 <tile id="47" type="thorns"/>
 <tile id="52" type="solid"/>
 <tile id="53" type="solid"/>
 <tile id="54" type="solid"/>
 <tile id="55" type="solid"/>
 <tile id="56" type="solid"/>
 <tile id="57" type="solid"/>
 <tile id="58" type="solid"/>
 <tile id="59" type="solid"/>
 <tile id="60" type="solid"/>
 <tile id="61" type="solid"/>
 <tile id="62" type="solid"/>
 <tile id="63" type="solid"/>
 <tile id="64" type="solid"/>
 <tile id="65" type="solid"/>
 <tile id="66" type="solid"/>
 <tile id="67" type="solid"/>
 <tile id="68" type="solid"/>
 <tile id="69" type="solid"/>
 <tile id="70" type="solid"/>
 <tile id="71" type="plank"/>
 <tile id="73" type="thorns"/>
 <tile id="78" type="solid"/>
 <tile id="79" type="solid"/>
 <tile id="80" type="solid"/>
 <tile id="81" type="solid"/>
 <tile id="82" type="solid"/>
 <tile id="83" type="solid"/>
 <tile id="84" type="solid"/>
 <tile id="85" type="solid"/>
 <tile id="86" type="solid"/>
 <tile id="87" type="solid"/>
 <tile id="88" type="solid"/>
 <tile id="89" type="solid"/>
 <tile id="90" type="solid"/>
 <tile id="91" type="solid"/>
 <tile id="92" type="solid"/>
 <tile id="93" type="solid"/>
 <tile id="94" type="solid"/>
 <tile id="95" type="solid"/>
 <tile id="96" type="solid"/>
 <tile id="97" type="plank"/>
 <tile id="99" type="thorns"/>
 <tile id="104" type="solid"/>
 <tile id="105" type="solid"/>
 <tile id="106" type="solid"/>
 <tile id="107" type="solid"/>
 <tile id="108" type="solid"/>
 <tile id="109" type="solid"/>
 <tile id="110" type="solid"/>
 <tile id="111" type="solid"/>
 <tile id="112" type="solid"/>
 <tile id="113" type="solid"/>
 <tile id="114" type="solid"/>
 <tile id="115" type="solid"/>
 <tile id="116" type="solid"/>
 <tile id="117" type="solid"/>
 <tile id="118" type="solid"/>
 <tile id="119" type="solid"/>
 <tile id="120" type="solid"/>
 <tile id="121" type="solid"/>
 <tile id="122" type="solid"/>
 <tile id="123" type="plank"/>
 <tile id="125" type="thorns"/>
 <tile id="130" type="solid"/>
 <tile id="131" type="solid"/>
 <tile id="132" type="solid"/>
 <tile id="133" type="solid"/>
 <tile id="134" type="solid"/>
 <tile id="135" type="solid"/>
 <tile id="136" type="solid"/>
 <tile id="137" type="solid"/>
 <tile id="138" type="solid"/>
 <tile id="139" type="solid"/>
 <tile id="140" type="solid"/>
 <tile id="141" type="solid"/>
 <tile id="142" type="solid"/>
 <tile id="143" type="solid"/>
 <tile id="144" type="solid"/>
 <tile id="145" type="solid"/>
 <tile id="146" type="solid"/>
 <tile id="147" type="solid"/>
 <tile id="148" type="solid"/>
 <tile id="149" type="plank"/>
 <tile id="151" type="thorns"/>
 <tile id="156" type="solid"/>
 <tile id="157" type="solid"/>
 <tile id="158" type="solid"/>
 <tile id="159" type="solid"/>
 <tile id="160" type="solid"/>
 <tile id="161" type="solid"/>
 <tile id="162" type="solid"/>
 <tile id="163" type="solid"/>
 <tile id="164" type="solid"/>
 <tile id="165" type="solid"/>
 <tile id="166" type="solid"/>
 <tile id="167" type="solid"/>
 <tile id="168" type="solid"/>
 <tile id="169" type="solid"/>
 <tile id="170" type="solid"/>
 <tile id="171" type="solid"/>
 <tile id="172" type="solid"/>
 <tile id="173" type="solid"/>
 <tile id="174" type="solid"/>
 <tile id="175" type="plank"/>
 <tile id="177" type="thorns"/>
 <tile id="182" type="solid"/>
 <tile id="183" type="solid"/>
 <tile id="184" type="solid"/>
 <tile id="185" type="solid"/>
 <tile id="186" type="solid"/>
 <tile id="187" type="solid"/>
 <tile id="188" type="solid"/>
 <tile id="189" type="solid"/>
 <tile id="190" type="solid"/>
 <tile id="191" type="solid"/>
 <tile id="192" type="solid"/>
 <tile id="193" type="solid"/>
 <tile id="194" type="solid"/>
 <tile id="195" type="solid"/>
 <tile id="196" type="solid"/>
 <tile id="197" type="solid"/>
 <tile id="198" type="solid"/>
 <tile id="199" type="solid"/>
 <tile id="200" type="solid"/>
 <tile id="201" type="plank"/>
 <tile id="203" type="thorns"/>
 <tile id="208" type="firefly">
  <properties>
   <property name="glow" type="int" value="30"/>
  </properties>
  <animation>
   <frame tileid="208" duration="80"/>
   <frame tileid="209" duration="80"/>
   <frame tileid="210" duration="80"/>
   <frame tileid="211" duration="80"/>
  </animation>
 </tile>
 <tile id="212" type="ember">
  <properties>
   <property name="glow" type="int" value="40"/>
  </properties>
  <animation>
   <frame tileid="212" duration="100"/>
   <frame tileid="213" duration="100"/>
   <frame tileid="214" duration="100"/>
   <frame tileid="215" duration="100"/>
  </animation>
 </tile>
 <tile id="216" type="ice">
 </tile>
 <tile id="217" type="crystal">
  <properties>
   <property name="glow" type="int" value="44"/>
  </properties>
 </tile>
 <tile id="218" type="crystal">
  <properties>
   <property name="glow" type="int" value="44"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="coast" type="edge" tile="1">
   <wangcolor name="ground" color="#ff8800" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="1" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="2" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="3" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="4" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="5" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="6" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="7" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="8" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="9" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="10" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="11" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="12" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="13" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="14" wangid="1,0,0,0,0,0,0,0"/>
  </wangset>
  <wangset name="wood" type="edge" tile="27">
   <wangcolor name="ground" color="#ff8800" tile="-1" probability="1"/>
   <wangtile tileid="26" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="27" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="28" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="29" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="30" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="31" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="32" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="33" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="34" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="35" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="36" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="37" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="38" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="39" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="40" wangid="1,0,0,0,0,0,0,0"/>
  </wangset>
  <wangset name="moor" type="edge" tile="53">
   <wangcolor name="ground" color="#ff8800" tile="-1" probability="1"/>
   <wangtile tileid="52" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="53" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="54" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="55" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="56" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="57" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="58" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="59" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="60" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="61" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="62" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="63" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="64" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="65" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="66" wangid="1,0,0,0,0,0,0,0"/>
  </wangset>
  <wangset name="town" type="edge" tile="79">
   <wangcolor name="ground" color="#ff8800" tile="-1" probability="1"/>
   <wangtile tileid="78" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="79" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="80" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="81" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="82" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="83" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="84" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="85" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="86" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="87" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="88" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="89" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="90" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="91" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="92" wangid="1,0,0,0,0,0,0,0"/>
  </wangset>
  <wangset name="cave" type="edge" tile="105">
   <wangcolor name="ground" color="#ff8800" tile="-1" probability="1"/>
   <wangtile tileid="104" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="105" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="106" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="107" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="108" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="109" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="110" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="111" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="112" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="113" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="114" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="115" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="116" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="117" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="118" wangid="1,0,0,0,0,0,0,0"/>
  </wangset>
  <wangset name="pier" type="edge" tile="131">
   <wangcolor name="ground" color="#ff8800" tile="-1" probability="1"/>
   <wangtile tileid="130" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="131" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="132" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="133" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="134" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="135" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="136" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="137" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="138" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="139" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="140" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="141" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="142" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="143" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="144" wangid="1,0,0,0,0,0,0,0"/>
  </wangset>
  <wangset name="tide" type="edge" tile="157">
   <wangcolor name="ground" color="#ff8800" tile="-1" probability="1"/>
   <wangtile tileid="156" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="157" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="158" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="159" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="160" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="161" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="162" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="163" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="164" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="165" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="166" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="167" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="168" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="169" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="170" wangid="1,0,0,0,0,0,0,0"/>
  </wangset>
  <wangset name="tower" type="edge" tile="183">
   <wangcolor name="ground" color="#ff8800" tile="-1" probability="1"/>
   <wangtile tileid="182" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="183" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="184" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="185" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="186" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="187" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="188" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="189" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="190" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="191" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="192" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="193" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="194" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="195" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="196" wangid="1,0,0,0,0,0,0,0"/>
  </wangset>
 </wangsets>
</tileset>
