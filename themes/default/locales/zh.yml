# 简体中文界面。各键的含义见 en.yml。
language_name: 中文
direction: ltr
first_weekday: monday

format_day: MMMd日 EEE
format_day_of_year: y年MMMd日 EEE
format_full: y年MMMd日
format_month: y年MMM
format_weekday: EEEEE

skip: 跳到正文
menu: 栏目
languages: 语言
repository: 代码仓库
not_endorsed: 本服务未经 arXiv 审核或批准，也不一定代表 arXiv 的政策或观点。
stream_selected: 精选
stream_all: 全部动态
page_topics: 主题
page_editions: 期刊
page_archive: 归档
page_search: 搜索
page_saved: 收藏
page_subscribe: 订阅
page_missing: 页面不存在
missing_means: 这个地址没有内容。条目可能已被移除，或链接有误。
needs_script: 此页面需要启用 JavaScript。

count: 本页 {n} 条
entries: "{n} 条"
selected_count: 精选 {n} 条
feed: 订阅源
pinned: 置顶
older: ← 更早
newer: 更新 →
previous_day: ← 前一天
next_day: 后一天 →
pages: 翻页
more_pages: 更多页面
nothing_yet: 这里还没有内容。
source: 来源
category: 分类
topic: 主题
tag: 标签
curator: 编辑

selected: 精选
cross_listed: 交叉发布自 {category}
authors_last: "{names} 和 {last}"
authors_more: "{names} 等（另有 {n} 位）"
all_authors: 全部作者
unfold: 展开完整摘要 ▾
unfold_post: 展开全文 ▾
fold: 收起 ▴
abstract: 摘要页
pdf: PDF
code: 代码
doi: DOI
bibtex: BibTeX
read_original: 阅读原文
listen: ▶ 收听
watch: ▶ 观看
download: 下载
permalink: 固定链接
annotate: 批注
edit_note: 修改
translation: 译文
machine_translation: 机器翻译
original: 显示原文
related_picks: 相关精选

score: 评分（0 至 100）
why_picks: 比近期 {score}% 的条目更接近编辑的精选。
why_interests: 比近期 {score}% 的条目更贴近本站的兴趣。
why_judge: 语言模型依据编辑的评分标准给出 {score} 分。
why_import: 外部工具给出 {score} 分。
why_curator: 此分数由编辑给出。
why_reason: 机器生成的理由：
why_terms: 关键词：{terms}
why_authors: 作者：{names}
why_near: 最相近的精选：
why_boost: 规则“{rule}”：{boost}

per_week: 每周条目数：共 {total} 条，最多 {most} 条
related_topics: 相关主题：
rising: 升温
rising_means: 最近两周的条目占比，相对此前八周的增幅。
all_topics: 全部主题

any: 不限
least_score: 最低分
shown: 显示 {n} 条
new: 上次访问后的新内容
save: 收藏
copy: 复制
copied: 已复制
remove: 移除
saved_means: 收藏的条目只保存在这个浏览器里。
export_bibtex: 导出为 BibTeX
keys: 键盘快捷键
key_next: 下一条
key_previous: 上一条
key_open: 打开
key_expand: 展开或收起
key_save: 收藏
key_search: 搜索
key_help: 显示本帮助
use_keys: 启用快捷键
close: 关闭

search_in: 标题、作者、摘要和批注
date_from: 起始日期
date_to: 截止日期
found: 找到 {n} 条
more_results: 更多结果
search_failed: 搜索索引加载失败，请重试。

subscribe_how: 把下面任一地址粘贴到 RSS 阅读器即可。无需账号，也不会跟踪你。
subscribe_selected: 只含精选，每条只推送一次，编辑的批注在最前面。
subscribe_digest: 同样的精选，每天汇总为一条。
subscribe_editions: 每期推送一条。
subscribe_all: 收录的全部条目，每天可能有数百条。
narrower: 细分订阅源
digest: 每日汇总
digest_title: "{day}：{n} 条精选"
