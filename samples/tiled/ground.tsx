<tileset version="1.10" name="ground" tilewidth="64" tileheight="48" tilecount="8" columns="8"><image source="art/ground.png" width="512" height="48"/>
<tile id="0" type="grass"><properties><property name="walkable" type="bool" value="true"/></properties></tile>
<tile id="1" type="meadow"><properties><property name="walkable" type="bool" value="true"/></properties></tile>
<tile id="2" type="sand"><properties><property name="walkable" type="bool" value="true"/></properties></tile>
<tile id="3" type="path"><properties><property name="walkable" type="bool" value="true"/></properties></tile>
<tile id="4" type="deck"><properties><property name="walkable" type="bool" value="true"/></properties></tile>
<tile id="5" type="water"><properties><property name="walkable" type="bool" value="false"/></properties>
<animation><frame tileid="5" duration="300"/>
<frame tileid="6" duration="300"/>
<frame tileid="7" duration="300"/>
<frame tileid="6" duration="300"/></animation></tile></tileset>
