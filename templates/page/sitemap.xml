<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
{% for urls in twins %}
{% for url in urls.values() %}
<url>
  <loc>{{ url }}</loc>
  <lastmod>{{ day }}</lastmod>
{% for code, twin in urls.items() %}
  <xhtml:link rel="alternate" hreflang="{{ code }}" href="{{ twin }}"/>
{% endfor %}
</url>
{% endfor %}
{% endfor %}
</urlset>
