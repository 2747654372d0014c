<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <channel>
    <title>Sample posts</title>
    <link>https://example.org/blog/</link>
    <description>Invented posts. No author, product or result here is real.</description>
    <lastBuildDate>Fri, 09 Oct 2026 13:00:00 GMT</lastBuildDate>
    <item>
      <title>Sample: [Sponsored] Save 40% on GPUs This Week Only!</title>
      <link>https://example.org/blog/gpu-sale</link>
      <guid>https://example.org/blog/gpu-sale</guid>
      <pubDate>Fri, 09 Oct 2026 13:00:00 GMT</pubDate>
      <dc:creator>H. Filler</dc:creator>
      <description><![CDATA[<p>This post is paid for by Placeholder Cloud. Train <strong>bigger</strong> models for less! <a href="https://example.org/blog/gpu-sale/offer">Claim your discount</a> before Sunday.</p>]]></description>
    </item>
    <item>
      <title>Sample: Podcast Episode 12, What Robots Imagine</title>
      <link>https://example.org/blog/podcast-12</link>
      <guid>https://example.org/blog/podcast-12</guid>
      <pubDate>Fri, 09 Oct 2026 07:30:00 GMT</pubDate>
      <dc:creator>G. Mockup</dc:creator>
      <enclosure url="https://example.org/audio/episode-12.mp3" length="30720000" type="audio/mpeg"/>
      <description><![CDATA[<p>F. Stand-In joins us for half an hour on world models: why a convincing video can make a poor simulator, and what a robot should do when its prediction fails.</p>]]></description>
    </item>
    <item>
      <title>Sample: Toytrainer 2.1 Released</title>
      <link>https://example.org/blog/toytrainer-2-1</link>
      <guid>https://example.org/blog/toytrainer-2-1</guid>
      <pubDate>Thu, 08 Oct 2026 14:00:00 GMT</pubDate>
      <dc:creator>C. Placeholder</dc:creator>
      <description><![CDATA[<p>Version 2.1 of our imaginary training library is out. Older checkpoints load unchanged.</p>
<ul>
  <li><strong>New:</strong> eight-bit optimizer states, enabled with <code>state_bits=8</code>.</li>
  <li><strong>Faster:</strong> checkpoints are written in the background.</li>
  <li><strong>Fixed:</strong> resuming a run no longer repeats its last batch.</li>
</ul>]]></description>
    </item>
    <item>
      <title>Sample: 在笔记本电脑上运行量化模型</title>
      <link>https://example.org/blog/quantized-on-a-laptop</link>
      <guid>https://example.org/blog/quantized-on-a-laptop</guid>
      <pubDate>Thu, 08 Oct 2026 06:00:00 GMT</pubDate>
      <dc:creator>示例作者</dc:creator>
      <description><![CDATA[<p>把一个七十亿参数的语言模型量化到四比特后，权重只占约 4 GB 内存，普通笔记本电脑也装得下。</p>
<p>不过，对话一长，键值缓存就成了新的瓶颈。建议先限制上下文长度，再用自己常问的问题比较量化前后的回答，不要只看困惑度。</p>]]></description>
    </item>
    <item>
      <title>Sample: Overfit One Batch Before Anything Else</title>
      <link>https://example.org/blog/overfit-one-batch</link>
      <guid>https://example.org/blog/overfit-one-batch</guid>
      <pubDate>Wed, 07 Oct 2026 12:00:00 GMT</pubDate>
      <dc:creator>A. Sample</dc:creator>
      <description><![CDATA[<p>A network that cannot memorize eight examples has a bug, and a longer run will not fix it. This check takes a minute:</p>
<pre><code class="language-python">batch = next(iter(loader))
for step in range(300):
    loss = train_step(model, batch)
assert loss &lt; 0.01</code></pre>
<p>If the loss stays high, look at these in order:</p>
<ol>
  <li>Are the labels shifted <em>exactly once</em>?</li>
  <li>Does every parameter receive a gradient?</li>
  <li>Is padding excluded from the loss?</li>
</ol>]]></description>
    </item>
    <item>
      <title>Sample: What a Month of Failed Runs Taught Us</title>
      <link>https://example.org/blog/failed-runs</link>
      <guid>https://example.org/blog/failed-runs</guid>
      <pubDate>Wed, 07 Oct 2026 08:00:00 GMT</pubDate>
      <dc:creator>B. Example</dc:creator>
      <description><![CDATA[<p>Our loss spiked every eleven thousand steps. We lowered the learning rate, changed the optimizer and replaced a perfectly good machine.</p>
<p>The cause was one data shard full of empty tables. We now log the shard name beside the loss, and we <a href="https://example.org/blog/read-the-batch">read the batch</a> before touching a hyperparameter.</p>]]></description>
    </item>
  </channel>
</rss>
