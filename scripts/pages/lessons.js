// Turns the lessons' text in www/hosts/lessons/pages/ into pages, and adds their contents.

import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = 'www/hosts/lessons/pages';
const MARKING = `<div class="marking"><button>Check</button><button>Show a solution</button><output></output></div>`;
const SLIDES = `<div class="slides"><span></span><button data-action="back">Back</button>
<button data-action="forward">Next</button><button data-action="leave">Exit</button></div>`;
const NO_SCRIPT = '<p class="needs-script">With JavaScript, you can try this here.</p>';

function readLesson(file) {
  const text = readFileSync(`${FOLDER}/${file}`, 'utf8');
  const [title, lead] = [/<h1>(.*?)<\/h1>/s, /<p class="lead">(.*?)<\/p>/s].map((part) => part.exec(text)[1].trim());
  return { name: file.replace('.html', ''), title, lead, text };
}

/** A slide scales all of a figure but its caption to the room that is left, which takes two boxes. */
const staged = (text) =>
  text.replace(/<figure>(.*?)<figcaption>/gs, '<figure><div class="stage"><div>$1</div></div><figcaption>');

function lessonPage({ name, title, lead, text }, index, lessons) {
  const [sections, notes] = staged(text.replaceAll('</ply-ground>', `${NO_SCRIPT}$&`)).split(/<\/?aside>/);
  const link = (lesson, label) =>
    lesson ? `<a href="${lesson.name}.html">${label}: ${lesson.title}</a>` : '<span></span>';
  const html = `${sections.replace(/<\/section>\s*$/, `${MARKING}</section>`)}${SLIDES}
<details><summary>Notes for teachers</summary>${notes}</details>
<footer>${link(lessons[index - 1], 'Before')}${link(lessons[index + 1], 'Next')}</footer>`;
  const buttons = '<button data-action="present">Present</button>';
  return { name, title, description: lead, kind: 'lesson', buttons, html };
}

export function lessonPages() {
  const lessons = readdirSync(FOLDER)
    .sort((a, b) => parseInt(a) - parseInt(b))
    .map(readLesson);
  const html = `<section><h1>How a game AI picks its move</h1>
<p class="lead">Ten lessons on evaluation functions, about ten minutes each. Only the ninth needs any programming, and their figures are worked out by the real engines.</p>
<ol>${lessons.map(({ name, title, lead }) => `<li><a href="${name}.html">${title}</a>${lead}</li>`).join('\n')}</ol>
<p class="hosted">For a room with no network, <a download href="../plyground-offline.html">download one file</a> with the lessons, the lab and the manual.</p></section>`;
  return [{ name: 'index', title: 'Lessons', kind: 'contents', html }, ...lessons.map(lessonPage)];
}
