{% import "kit/shapes.xml" as shapes with context %}
{% macro footer(id, at, align) %}
<p:sp>
  <p:nvSpPr><p:cNvPr id="{{ id }}" name="footer {{ id }}"/><p:cNvSpPr txBox="1"/><p:nvPr userDrawn="1"/></p:nvSpPr>
  {{ shapes.place(at) }}
  <p:txBody>
    <a:bodyPr wrap="square" lIns="0" rIns="0" anchor="ctr"/>
    <a:p><a:pPr algn="{{ align }}"/>{{ caller() }}</a:p>
  </p:txBody>
</p:sp>
{% endmacro %}
{% set small %}<a:rPr sz="1100">{{ shapes.fill("tx2") }}</a:rPr>{% endset %}
<p:sldMaster {{ shapes.namespaces() }}>
{% call shapes.canvas("leafsum", "bg1") %}
{{ shapes.placeholder("title", design.boxes.title, 0, 2) }}
{{ shapes.placeholder("body", design.boxes.body, 1, 3) }}
{% call footer(4, [48, 506, 780, 22], "l") %}<a:r>{{ small }}<a:t>{{ credit }}</a:t></a:r>{% endcall %}
{% call footer(5, [852, 506, 60, 22], "r") %}<a:fld id="{C1FF6DA9-008F-8B48-92A6-B652298478BF}" type="slidenum">{{ small }}<a:t>‹#›</a:t></a:fld>{% endcall %}
{% endcall %}
</p:sldMaster>
