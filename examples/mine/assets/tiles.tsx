<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="tiles.png" width="128" height="48"/>
 <tile id="0" type="Rock"/>
 <tile id="1" type="Rock"/>
 <tile id="2" type="Plank"/>
 <tile id="3" type="Ladder"/>
 <tile id="4" type="Water"/>
 <tile id="5" type="Spikes"/>
 <tile id="7" type="Lift"/>
 <tile id="8" type="Coin"/>
 <tile id="9" type="Feather"/>
 <tile id="10" type="Lamp"/>
 <tile id="11" type="Door"/>
 <tile id="12" type="Crate"/>
 <tile id="13" type="Beetle"/>
 <tile id="16" type="Player"/>
</tileset>
