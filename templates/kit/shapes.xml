{% macro namespaces() %}xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"{% endmacro %}

{% macro fill(colour) %}<a:solidFill><a:schemeClr val="{{ colour }}"/></a:solidFill>{% endmacro %}

{% macro canvas(name, background) %}
<p:cSld name="{{ name }}">
  <p:bg><p:bgPr>{{ fill(background) }}<a:effectLst/></p:bgPr></p:bg>
  <p:spTree>
    <p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>
    <p:grpSpPr/>
    {{ caller() }}
  </p:spTree>
</p:cSld>
{% endmacro %}

{% macro place(at) %}
<p:spPr>
  <a:xfrm><a:off x="{{ pt(at[0]).real }}" y="{{ pt(at[1]).real }}"/><a:ext cx="{{ pt(at[2]).real }}" cy="{{ pt(at[3]).real }}"/></a:xfrm>
  <a:prstGeom prst="rect"><a:avLst/></a:prstGeom>
</p:spPr>
{% endmacro %}

{% macro placeholder(role, box, index, id) %}
<p:sp>
  <p:nvSpPr>
    <p:cNvPr id="{{ id }}" name="{{ role }}"/>
    <p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>
    <p:nvPr><p:ph type="{{ box.type }}"{% if index %} idx="{{ index }}"{% endif %}/></p:nvPr>
  </p:nvSpPr>
  {{ place(box.at) }}
  <p:txBody>
    <a:bodyPr lIns="0" tIns="0" rIns="0" bIns="0" anchor="{{ box.get('anchor', 't') }}"><a:normAutofit/></a:bodyPr>
    <a:lstStyle>
      <a:lvl1pPr algn="l" {% if box.get("bullets") %}marL="342900" indent="-342900"{% else %}marL="0" indent="0"{% endif %}>
        <a:spcBef><a:spcPct val="{{ 60000 if index else 0 }}"/></a:spcBef>
        {% if not box.get("bullets") %}<a:buNone/>{% endif %}
        <a:defRPr sz="{{ pt(box.size).centipoints }}" b="{{ 0 if index else 1 }}">{{ fill(box.colour) }}</a:defRPr>
      </a:lvl1pPr>
    </a:lstStyle>
    <a:p><a:r><a:t>{{ role }}</a:t></a:r></a:p>
  </p:txBody>
</p:sp>
{% endmacro %}
