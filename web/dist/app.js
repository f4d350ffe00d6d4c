import{A as h,D as b,K as r,M as v,Q as w,S as y,X as x,b as d,ca as I,i as c,j as f,jb as C,pa as k,ra as G,sa as a,ua as E,va as M,wa as S,ya as T,z as m}from"./chunk-RF4FB22D.js";import"./chunk-6SFOYNXX.js";function D(t,n,o){let e=c("game",t.id);if(t.status===n?.status||location.hash===e)return;let s=E.value,u=s?.result!==void 0&&x(s,t),p=I(G(t)),i=k(t);if(t.result)n?.status===1&&i&&i!==t.result.causedBy&&r({text:M(t.result)});else if(t.status===1)o&&!i&&!u&&r({text:m.announce.invited(p),about:e});else if(n||t.tournamentId&&t.ply<2){S("start");let l=location.hash===c("tournament",t.tournamentId);(u||l||t.tournamentId!==""&&a(t))&&!(s&&a(s))?f(t):r({text:m.announce.started(p),about:e})}}function L(){let t,n=o=>{let e=o.target instanceof Element?o.target.closest("a, button"):null,s=e?.textContent;o.detail<=1?t={control:e,text:s}:e&&(e!==t?.control||s!==t.text)&&(o.preventDefault(),o.stopPropagation())};addEventListener("click",n,{capture:!0})}function O(){let t=[];addEventListener("focusin",n=>{t=n.composedPath().filter(o=>o instanceof HTMLElement)}),new MutationObserver(()=>{if(t[0]?.isConnected!==!1||document.activeElement!==document.body)return;let o=t.find(e=>e.isConnected&&e.offsetParent)??document.querySelector("main");o&&o.tabIndex<0&&(o.tabIndex=-1),o?.focus({preventScroll:!0})}).observe(document.body,{childList:!0,subtree:!0})}y();h().then(()=>{d(T(C,{}),document.body),O(),L(),b(),v(),w(D)});
/*!
The Crownhead board is under the MIT licence. Its bundle includes:

Preact            MIT, Copyright (c) 2015-present Jason Miller
Preact Signals    MIT, Copyright (c) 2022-present Preact Team
Protobuf-ES       Apache-2.0, Copyright 2021-2026 Buf Technologies, Inc.
                  and BSD-3-Clause, Copyright 2008 Google Inc.
Connect-ES        Apache-2.0, Copyright 2021-2026 The Connect Authors

The licences: https://spdx.org/licenses/MIT, https://spdx.org/licenses/Apache-2.0 and
https://spdx.org/licenses/BSD-3-Clause.
*/
