<tileset version="1.10" name="props" tilewidth="88" tileheight="136" tilecount="6" columns="0"><tile id="0" type="pine"><image source="art/pine.png" width="44" height="76"/></tile>
<tile id="1" type="oak"><image source="art/oak.png" width="56" height="68"/></tile>
<tile id="2" type="rock"><image source="art/rock.png" width="32" height="26"/></tile>
<tile id="3" type="cottage"><image source="art/cottage.png" width="88" height="88"/></tile>
<tile id="4" type="lighthouse"><image source="art/lighthouse.png" width="48" height="136"/></tile>
<tile id="5" type="boat"><image source="art/boat.png" width="56" height="60"/></tile></tileset>
