{% import "kit/shapes.xml" as shapes with context %}
{% set background = design.get("background", "bg1") %}
<p:sldLayout {{ shapes.namespaces() }} preserve="1" userDrawn="1" showMasterSp="{{ 0 if background == 'accent1' else 1 }}">
{% call shapes.canvas(name, background) %}
{% for role, box in design.boxes.items() %}{{ shapes.placeholder(role, box, loop.index0, 10 + loop.index) }}{% endfor %}
{% endcall %}
<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>
</p:sldLayout>
