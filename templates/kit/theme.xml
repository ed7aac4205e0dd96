{# A slide calls dk1, lt1, dk2 and lt2 by the names tx1, bg1, tx2 and bg2. #}
<a:clrScheme name="leafsum">
<a:dk1><a:srgbClr val="{{ colours.ink }}"/></a:dk1>
<a:lt1><a:srgbClr val="ffffff"/></a:lt1>
{% for slot, colour in [
  ("dk2", "muted"), ("lt2", "green-tint"), ("accent1", "green"), ("accent2", "blue"), ("accent3", "orange"),
  ("accent4", "purple"), ("accent5", "blue-tint"), ("accent6", "orange-tint"), ("hlink", "blue"), ("folHlink", "purple"),
] %}
<a:{{ slot }}><a:srgbClr val="{{ colours[colour] }}"/></a:{{ slot }}>
{% endfor %}
</a:clrScheme>
<a:fontScheme name="leafsum">
{% for use in ("majorFont", "minorFont") %}
<a:{{ use }}><a:latin typeface="Arial"/><a:ea typeface="Microsoft YaHei"/><a:cs typeface=""/><a:font script="Hans" typeface="Microsoft YaHei"/></a:{{ use }}>
{% endfor %}
</a:fontScheme>
