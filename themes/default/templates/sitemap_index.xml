<?xml version="1.0" encoding="UTF-8"?>
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for name in names %}
<sitemap><loc>{{ site.url }}{{ name }}</loc></sitemap>
{% endfor %}
</sitemapindex>
